using CipherBench.Native;

namespace CipherBench.Tests.Contract;

/// <summary>One provider of one algorithm, named as in "aes/dotnet", with a fixed key.</summary>
internal sealed class Subject(string name) : TestedCipher(Catalog[name.Split('/')[0]], ProviderOf(name))
{
    public static CipherCatalog Catalog { get; } = NativePeers.AddTo(CipherCatalog.BuiltIn, NativePeers.Names);

    public static TheoryData<string> All => Where(_ => true);

    public static TheoryData<string> Padded => Where(algorithm => algorithm.IsPadded);

    public static TheoryData<string> Authenticated => Where(algorithm => algorithm.IsAuthenticated);

    public static TheoryData<string> Rsa => Where(algorithm => algorithm.IsAsymmetric);

    public static TheoryData<string> Symmetric => Where(algorithm => !algorithm.IsAsymmetric);

    public static TheoryData<string> Chunked => Where(algorithm => !algorithm.HoldsWholeMessage && !algorithm.IsAsymmetric);

    /// <summary>Gives the algorithm's default provider, which the vectors hold to the standard.</summary>
    public Subject Reference() => new($"{Algorithm}/{Algorithm.DefaultProvider}");

    /// <summary>Lists an algorithm's providers that run here. One test skips for each of the others, with the reason.</summary>
    public static IEnumerable<string> Installed(CipherAlgorithm algorithm) =>
        algorithm.Providers.Where(provider => provider.UnavailableReason is null).Select(provider => $"{algorithm}/{provider}");

    /// <summary>Skips if a provider can't run. CI requires every library, but turns instructions off on purpose.</summary>
    public static void Require(CipherProvider provider)
    {
        string reason = provider.UnavailableReason ?? "";
        Assert.SkipWhen(provider is { Name: ProviderNames.Tuned, UnavailableReason: not null }, reason);
        Prerequisites.Require(provider.UnavailableReason is null, reason);
    }

    private static CipherProvider ProviderOf(string name)
    {
        string[] parts = name.Split('/');
        CipherProvider provider = Catalog[parts[0]].FindProvider(parts[1])!;
        Require(provider);
        return provider;
    }

    // A mode's framing is the same over every engine, so AES stands for all here. ModeTests has every cipher and provider.
    private static TheoryData<string> Where(Func<CipherAlgorithm, bool> wanted) =>
    [
        .. Catalog.Algorithms.Where(wanted).SelectMany(Installed),
        .. Catalog["aes"].InEveryMode.Skip(1).Where(wanted).Select(mode => $"{mode}/{mode.DefaultProvider}"),
    ];
}
