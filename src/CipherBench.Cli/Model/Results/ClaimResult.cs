using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Model.Results;

/// <summary>What this run, on this machine and with these libraries, says of a claim.</summary>
internal enum Verdict
{
    Confirmed,
    Refuted,
    Inconclusive,
    NotMeasured,
}

/// <summary>A claim with its verdict and the evidence for it.</summary>
internal sealed record ClaimResult
{
    public required string Id { get; init; }

    public required string Study { get; init; }

    public required string Text { get; init; }

    /// <summary>Gets how the study file turned the claim's words into checks.</summary>
    public string? Note { get; init; }

    /// <summary>Gets where the paper's own figures say otherwise.</summary>
    public string? ContradictedBy { get; init; }

    /// <summary>Gets the verdict in today's set-up, which is the study's own conditions.</summary>
    public required Verdict Verdict { get; init; }

    /// <summary>Gets what couldn't be measured, and why.</summary>
    public string? Reason { get; init; }

    /// <summary>Gets the comparison that speaks for the verdict.</summary>
    public ComparisonResult? Deciding { get; init; }

    public required IReadOnlyList<ComparisonResult> Comparisons { get; init; }

    public IReadOnlyList<FollowUpResult> FollowUps { get; init; } = [];

    /// <summary>Gets the verdict in the paper's own set-up, or null if the study gives none.</summary>
    public Judgement? AsPublished { get; init; }

    /// <summary>Gets what the paper's figure amounts to, where nothing that was tried brings a refuted claim back.</summary>
    public Implication? Implication { get; init; }
}

/// <summary>A verdict in one set-up, with members that mean what <see cref="ClaimResult"/>'s do.</summary>
internal sealed record Judgement(
    Verdict Verdict, string? Reason, ComparisonResult? Deciding, IReadOnlyList<ComparisonResult> Comparisons)
{
    /// <summary>Gets the settings in which this set-up differs from the study's own, for this claim's cases.</summary>
    public IReadOnlyList<string> Settings { get; init; } = [];
}

/// <summary>A published time as a speed, beside the slowest warm case of that cipher on a large input.</summary>
/// <param name="Published">Words the paper's case, as in "Twofish-256, encrypt, 100 MB".</param>
/// <param name="PublishedMegabytesPerSecond">The speed that its time implies.</param>
/// <param name="Slowest">Words this run's case.</param>
/// <param name="SlowestMegabytesPerSecond">Its speed.</param>
internal sealed record Implication(
    string Published, double PublishedMegabytesPerSecond, string Slowest, double SlowestMegabytesPerSecond);

/// <summary>A measured ratio against the bounds that a claim expects.</summary>
internal sealed record ComparisonResult(
    string Label, Measure Measure, Estimate? Ratio, double Least, double? Most, Verdict Verdict)
{
    /// <summary>Gets the inputs that a side has no figure for.</summary>
    public IReadOnlyList<string> OmittedInputs { get; init; } = [];
}

/// <summary>
/// A refuted claim's verdict at one input under another condition. Confirmed means that the published result came back.
/// </summary>
internal sealed record FollowUpResult(
    string Condition, string Input, Verdict Verdict, IReadOnlyList<ComparisonResult> Comparisons);
