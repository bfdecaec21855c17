using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;

namespace CipherBench.Cli.Providers.External;

/// <summary>A provider that is another program. Its ciphers join the catalogue through engines that call it.</summary>
/// <param name="hello">What it offers.</param>
/// <param name="describe">Gives its command, for a cold start or a warm one.</param>
[SuppressMessage("Design", "CA1001", Justification = "The engines' worker ends with the tool.")]
internal sealed class ExternalProvider(Hello hello, Func<bool, ProcessStartInfo> describe)
{
    private static readonly ConditionalWeakTable<CipherProvider, ExternalProvider> Owners = [];

    private readonly Lock _turn = new();
    private WorkerChannel? _shared;

    public Hello Hello => hello;

    /// <summary>Gets what <c>list</c> says of a user's worker.</summary>
    public string? Description { get; init; }

    public string? UnavailableReason { get; init; }

    /// <summary>Gets whether it comes with the tool, but is too costly for <c>-p all</c> to include.</summary>
    public bool RunsOnlyByName { get; init; }

    /// <summary>Gets whether the process that is started does the work itself, so that its peak memory is the cipher's.</summary>
    public bool IsOneProcess { get; init; }

    /// <summary>Gives null for a provider that runs in .NET.</summary>
    public static ExternalProvider? Of(CipherProvider? provider) =>
        provider is not null && Owners.TryGetValue(provider, out ExternalProvider? owner) ? owner : null;

    public bool HasModeOf(CipherAlgorithm algorithm) => algorithm.Mode is null
        || hello.Ciphers.First(cipher => algorithm.BaseCipher.Name == cipher.Name).Modes.Contains(algorithm.Mode.Name);

    /// <summary>Throws if what its command needs is broken, such as a JVM that doesn't start.</summary>
    public void RequireRunnable() => describe(true);

    public ProcessStartInfo Describe(bool isCold) => describe(isCold);

    /// <summary>Asks the one worker that all engines share. If it is lost, the next request gets a new one.</summary>
    public T Ask<T>(JsonObject request, Func<T, string?> findFault)
    {
        lock (_turn)
        {
            if (_shared is not { Worker.Death: null })
            {
                Interlocked.Exchange(ref _shared, null)?.Dispose();
                _shared = new WorkerChannel(describe(true), isOwn: false, WorkerChannel.Patience, CancellationToken.None);
            }

            return _shared.Ask(request, findFault);
        }
    }

    /// <summary>Adds it to the built-in algorithms that it offers, unless a plug-in has taken their name or its own.</summary>
    public CipherCatalog AddWhereFree(CipherCatalog catalog) => hello.Ciphers
        .Where(cipher => catalog[cipher.Name] is { IsBuiltIn: true } known && known.FindProvider(hello.Provider) is null)
        .Aggregate(catalog, AddTo);

    public CipherCatalog AddTo(CipherCatalog catalog, OfferedCipher cipher)
    {
        CipherAlgorithm? algorithm = catalog.Find(CatalogName.Check(cipher.Name));
        var provider = new CipherProvider(hello.Provider, key => ProxyEngines.Create(new RemoteCipher(this, algorithm!, key)))
        {
            KeyBits = cipher.KeyBits,
            UnavailableReason = UnavailableReason,
        };
        Owners.Add(provider, this);
        CipherCatalog extended = algorithm is null
            ? catalog.WithAlgorithm(algorithm = Define(cipher, provider))
            : catalog.WithProvider(cipher.Name, provider);
        return algorithm.Mode is null
            || (cipher.Modes.Contains(BlockMode.Cbc.Name) && !cipher.Modes.Except(BlockMode.All.Select(mode => mode.Name)).Any())
            ? extended
            : throw new InputException(
                $"The modes of '{cipher.Name}' must include cbc, and be among {string.Join(", ", BlockMode.All)}.");
    }

    private static CipherAlgorithm Define(OfferedCipher cipher, CipherProvider provider) => cipher switch
    {
        { Family: "block", KeyBits: { } bits, BlockBytes: { } block } =>
            new(cipher.Name, CipherFamily.Cbc, bits, provider) { BlockSize = block },
        { Family: "stream", KeyBits: { } bits, IvBytes: { } iv } =>
            new(cipher.Name, CipherFamily.Stream, bits, provider) { IvSize = iv },
        { Family: "authenticated", KeyBits: { } bits, IvBytes: { } iv } =>
            new(cipher.Name, CipherFamily.Authenticated, bits, provider) { IvSize = iv },
        _ => throw new InputException(
            $"'{cipher.Name}' is a new cipher, so it needs keyBits and a family: block with blockBytes, "
            + "or stream or authenticated with ivBytes."),
    };
}
