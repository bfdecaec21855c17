using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Analyze.Statistics;

namespace CipherBench.Cli.Commands.Analyze.Files;

/// <summary>How random a file's bytes look. A figure that the data doesn't define is null.</summary>
internal sealed record FileResults() : AnalysisResults(AnalysisKind.File)
{
    public required string Name { get; init; }

    public required long Bytes { get; init; }

    /// <summary>Gets the entropy in bits per byte.</summary>
    public double? Entropy => Checks.Entropy?.Value;

    public double? ChiSquare => Checks.ChiSquare?.Value;

    public double? ChiSquarePValue => Checks.ChiSquare?.PValue;

    public double? SerialCorrelation => Checks.SerialCorrelation?.Value;

    public Verdict Verdict =>
        Check.Overall(new[] { Checks.Entropy, Checks.ChiSquare, Checks.SerialCorrelation }.OfType<Check>());

    public required FileChecks Checks { get; init; }

    /// <summary>Gets the count of each byte value.</summary>
    public required IReadOnlyList<long> Histogram { get; init; }

    public override bool IsWellFormed() => Uniformity.IsHistogram(Histogram);
}

internal sealed record FileChecks(Check? Entropy, Check? ChiSquare, Check? SerialCorrelation);
