using System.Collections.Immutable;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Model;

/// <summary>
/// A partial description of cases. What it leaves open comes from the selections under it, and last from the study.
/// </summary>
internal sealed record Selection
{
    public CipherChoice? Cipher { get; init; }

    /// <summary>Gets the mode for block ciphers. Other ciphers take no notice of it.</summary>
    public BlockMode? Mode { get; init; }

    public string? Provider { get; init; }

    public Direction? Direction { get; init; }

    public ImmutableDictionary<Condition, object> Conditions { get; init; } = [];

    /// <summary>Gets the names of the input groups.</summary>
    public IReadOnlyList<string>? Groups { get; init; }

    public long? MinSize { get; init; }

    public long? MaxSize { get; init; }

    public static Selection Of(Condition condition, object value) => new() { Conditions = [new(condition, value)] };

    public Selection Over(Selection under) => new()
    {
        Cipher = Cipher ?? under.Cipher,
        Mode = Mode ?? under.Mode,
        Provider = Provider ?? under.Provider,
        Direction = Direction ?? under.Direction,
        Conditions = under.Conditions.SetItems(Conditions),
        Groups = Groups ?? under.Groups,
        MinSize = MinSize ?? under.MinSize,
        MaxSize = MaxSize ?? under.MaxSize,
    };

    /// <summary>
    /// Changes what this names in a case. An algorithm without the named provider keeps the one that it has, and an
    /// algorithm's name without a mode keeps the case's mode.
    /// </summary>
    public BenchmarkCase ApplyTo(BenchmarkCase planned)
    {
        CipherChoice cipher = Cipher ?? planned.Cipher;
        BlockMode? named = Cipher?.Algorithm != Cipher?.Algorithm.BaseCipher ? cipher.Algorithm.Mode : null;
        cipher = (named ?? Mode ?? planned.Cipher.Algorithm.Mode) is { } mode ? cipher.InMode(mode) : cipher;
        string provider = new[] { Provider, planned.Provider }.FirstOrDefault(
            name => name is not null && cipher.Algorithm.FindProvider(name) is not null)
            ?? cipher.Algorithm.DefaultProvider.Name;
        Conditions conditions = Conditions.Aggregate(planned.Conditions, (all, one) => all.With(one.Key, one.Value));
        return new BenchmarkCase(cipher, provider, Direction ?? planned.Direction, planned.Input, conditions);
    }

    public bool Matches(BenchmarkCase planned) =>
        ApplyTo(planned) == planned && (Provider ?? planned.Provider) == planned.Provider && Admits(planned.Input);

    public bool Admits(BenchmarkInput input) => !(input.Bytes < MinSize) && !(input.Bytes > MaxSize);

    /// <summary>Words what it names, as in "AES-256 decrypt".</summary>
    public string Describe() => string.Join(' ', new[]
    {
        Cipher?.Title,
        Mode?.Title,
        Provider,
        Direction is { } direction ? Names.Of(direction) : null,
        Conditions.IsEmpty
            ? null
            : string.Join(' ', Condition.All.Where(Conditions.ContainsKey).Select(one => one.Label(Conditions[one]))),
        Groups is null ? null : string.Join('/', Groups),
        MinSize is { } least ? $"from {ByteSize.Format(least)}" : null,
        MaxSize is { } most ? $"up to {ByteSize.Format(most)}" : null,
    }.OfType<string>());
}
