using System.Text.Json.Serialization;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Statistics;

namespace CipherBench.Cli.Model.Results;

internal enum CaseStatus
{
    Ok,
    Skipped,
    Failed,
}

/// <summary>What every timing has in common. A metric that wasn't measured is null, never zero.</summary>
internal abstract record TimedResult
{
    private const int Identity = -2;

    [JsonPropertyOrder(Identity)]
    public required string Algorithm { get; init; }

    [JsonPropertyOrder(Identity)]
    public required int KeyBits { get; init; }

    /// <summary>Gets a block cipher's mode, such as "cbc", or null for any other cipher.</summary>
    [JsonPropertyOrder(Identity)]
    public string? Mode { get; init; }

    /// <summary>Gets the name to show, such as "AES-256".</summary>
    [JsonPropertyOrder(Identity)]
    public required string Title { get; init; }

    [JsonPropertyOrder(Identity)]
    public required string Provider { get; init; }

    public required CaseStatus Status { get; init; }

    /// <summary>Gets why it was skipped or failed.</summary>
    public string? Reason { get; init; }

    /// <summary>Gets the time per operation of every sample, one array per round.</summary>
    public IReadOnlyList<IReadOnlyList<double>> SamplesNs { get; init; } = [];

    /// <summary>Gets how its rounds relate to those of the other cases, or null if it took no turns.</summary>
    public TurnRecord? Turns { get; init; }

    /// <summary>Gets its cost on an undisturbed core, or null if it keeps its typical time.</summary>
    public UndisturbedCycles? Undisturbed { get; init; }

    /// <summary>Gets the time with whatever disturbed it.</summary>
    public double? TypicalNs => SamplesNs.Count == 0 ? null : Samples.Typical.Value;

    /// <summary>Gets the time that reports show, as <see cref="Samples.Summarize"/> works it out.</summary>
    public double? MedianNs { get; init; }

    /// <summary>Gets the low end of the time's 95% interval.</summary>
    public double? LowNs { get; init; }

    /// <summary>Gets the high end of the time's 95% interval.</summary>
    public double? HighNs { get; init; }

    /// <summary>Gets the managed bytes allocated per operation: the median over the rounds.</summary>
    public long? AllocatedBytes { get; init; }

    public IReadOnlyList<long> AllocatedBytesByRound { get; init; } = [];

    [JsonIgnore]
    public Samples Samples => Samples.Of(SamplesNs, Turns, Undisturbed);

    [JsonIgnore]
    public abstract CaseKey Key { get; }

    /// <summary>Gets the algorithm's name in the catalogue, which has the mode unless that is the default.</summary>
    [JsonIgnore]
    public string Cipher => Mode is null || Mode == BlockMode.Cbc.Name ? Algorithm : $"{Algorithm}-{Mode}";

    /// <summary>Names its direction, input and unusual conditions: "encrypt random-1MB, io memory".</summary>
    public abstract string Describe();
}
