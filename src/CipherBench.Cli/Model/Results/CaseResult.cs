using System.Text.Json.Serialization;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Model.Results;

internal enum CycleSource
{
    /// <summary>Read from the processor's counter.</summary>
    Counter,

    /// <summary>CPU time multiplied by the nominal clock.</summary>
    Estimate,

    /// <summary>Time multiplied by the clock that the probes measured. The other two are found in stored results.</summary>
    Clock,
}

/// <summary>One case, with what was measured.</summary>
[ConditionFields]
internal sealed record CaseResult : TimedResult
{
    public const int Setting = -1;
    private const int Metric = 1;

    [JsonPropertyOrder(Setting)]
    public required CipherFamily Family { get; init; }

    [JsonPropertyOrder(Setting)]
    public required StandingLevel Standing { get; init; }

    [JsonPropertyOrder(Setting)]
    public required string StandingReason { get; init; }

    /// <summary>Gets why the provider is no choice for an application, such as "unreviewed".</summary>
    [JsonPropertyOrder(Setting)]
    public string? ProviderCaveat { get; init; }

    [JsonPropertyOrder(Setting)]
    public required Direction Direction { get; init; }

    /// <summary>Gets the input's name: "random-1MB" when generated, or the user's file name.</summary>
    [JsonPropertyOrder(Setting)]
    public required string Input { get; init; }

    /// <summary>Gets what was generated, or null for a user's file.</summary>
    [JsonPropertyOrder(Setting)]
    public ContentKind? Content { get; init; }

    /// <summary>Gets how many files a sampled one stands for, itself included.</summary>
    [JsonPropertyOrder(Setting)]
    public int? StandsFor { get; init; }

    [JsonIgnore]
    public Conditions Conditions { get; set; } = Conditions.Default;

    /// <summary>Gets the input's length, which is 0 for an empty file.</summary>
    [JsonPropertyOrder(Setting)]
    public required long PlaintextBytes { get; init; }

    /// <summary>Gets the length of the real output, with its IV and encoding.</summary>
    [JsonPropertyOrder(Metric)]
    public long? CiphertextBytes { get; init; }

    /// <summary>Gets the peak memory of a process that does one operation, the runtime included.</summary>
    [JsonPropertyOrder(Metric)]
    public long? PeakWorkingSetBytes { get; init; }

    [JsonPropertyOrder(Metric)]
    public IReadOnlyList<long> PeakWorkingSetBytesByRound { get; init; } = [];

    /// <summary>Gets the processor time per operation, user and kernel, on all threads.</summary>
    [JsonPropertyOrder(Metric)]
    public double? CpuNs { get; init; }

    [JsonPropertyOrder(Metric)]
    public IReadOnlyList<double> CpuNsByRound { get; init; } = [];

    [JsonPropertyOrder(Metric)]
    public double? CyclesPerByte { get; init; }

    [JsonPropertyOrder(Metric)]
    public CycleSource? CyclesSource { get; init; }

    /// <summary>Gets the energy that the whole processor package used, where Linux's RAPL counters can be read.</summary>
    [JsonPropertyOrder(Metric)]
    public double? JoulesPerMegabyte { get; init; }

    /// <summary>Gets the calls that all the callers together finish in a second, if the run had callers.</summary>
    [JsonPropertyOrder(Metric)]
    public double? OperationsPerSecond => CallMedianNs is null ? null : 1e9 / MedianNs;

    /// <summary>Gets how long one caller usually waits for a call, if the run had callers.</summary>
    [JsonPropertyOrder(Metric)]
    public double? CallMedianNs { get; init; }

    /// <summary>Gets the time that 99 in 100 calls stay within, the machine's own noise included.</summary>
    [JsonPropertyOrder(Metric)]
    public double? CallP99Ns { get; init; }

    /// <summary>Gets why the figures deserve less trust, with the remedy.</summary>
    [JsonPropertyOrder(Metric)]
    public string? Warning { get; init; }

    [JsonPropertyOrder(Metric)]
    public double? MegabytesPerSecond =>
        PlaintextBytes > 0 && MedianNs > 0 ? PlaintextBytes * 1e9 / ByteSize.MB / MedianNs : null;

    /// <summary>Gets the ciphertext's length over the plaintext's.</summary>
    [JsonPropertyOrder(Metric)]
    public double? Expansion => PlaintextBytes > 0 ? (double?)CiphertextBytes / PlaintextBytes : null;

    [JsonIgnore]
    public override CaseKey Key => new(Cipher, KeyBits, Provider, Direction, Input, Conditions);

    public override string Describe() =>
        $"{Names.Of(Direction)} {Input}" + (Conditions.Describe() is { Length: > 0 } unusual ? $", {unusual}" : "");
}
