using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Judging;

/// <summary>What has been measured, and the figures that a study's measures make of it.</summary>
internal sealed class Evidence(IEnumerable<CaseResult> cases, IEnumerable<KeySearchRecord> searches)
{
    /// <summary>Keeps a projection for an enormous key inside a double.</summary>
    private const double LargestLog = 150;

    private readonly Dictionary<CaseKey, CaseResult> _cases = cases.ToDictionary(result => result.Key);
    private readonly KeySearchRecord[] _searches = [.. searches];

    /// <summary>Gets how sure a verdict has to be.</summary>
    public double Confidence { get; init; } = RoundFigures.UsualConfidence;

    public IEnumerable<CaseResult> Results => _cases.Values;

    /// <summary>Gives why a case was skipped or failed, or null if it wasn't.</summary>
    public string? ObstacleTo(BenchmarkCase planned) => _cases.GetValueOrDefault(planned.Key)?.Reason;

    public bool WasTried(BenchmarkCase planned) =>
        planned.Input == StudyScope.KeySpace ? SearchOf(planned) is not null : _cases.ContainsKey(planned.Key);

    public bool WasSkipped(BenchmarkCase planned) =>
        _cases.GetValueOrDefault(planned.Key) is { Status: CaseStatus.Skipped };

    public bool Has(BenchmarkCase planned) => planned.Input == StudyScope.KeySpace
        ? SearchOf(planned) is { FoundKey: not null }
        : _cases.GetValueOrDefault(planned.Key) is { Status: CaseStatus.Ok };

    /// <summary>Gives the figure over some cases that <see cref="Has"/> accepts, or null if they lack the measure.</summary>
    public Estimate? Figure(Measure measure, IReadOnlyList<BenchmarkCase> side)
    {
        if (measure == Measure.BruteForce)
        {
            return side is [var planned] && SearchOf(planned)!.ProjectLog10Years() is var years
                ? new Estimate(Power(years.Value), Power(years.Low), Power(years.High))
                : null;
        }

        return Rounds(measure, side)?.Summarize();
    }

    public Estimate? Ratio(Measure measure, IReadOnlyList<BenchmarkCase> of, IReadOnlyList<BenchmarkCase> to, double confidence)
    {
        // A length is exact, and a key search brings its own interval: neither has rounds to weigh.
        if (measure is Measure.Expansion or Measure.BruteForce)
        {
            return (Figure(measure, of), Figure(measure, to)) is ({ } top, { } bottom)
                ? new Estimate(top.Value / bottom.Value, top.Low / bottom.High, top.High / bottom.Low)
                : null;
        }

        return (Rounds(measure, of), Rounds(measure, to)) is ({ } numerator, { } denominator)
            ? numerator.Over(denominator, confidence)
            : null;
    }

    private static double Power(double log) => Math.Pow(10, Math.Clamp(log, -LargestLog, LargestLog));

    /// <summary>Gives a case's figure in each round, or null if it lacks the measure.</summary>
    private static Samples? SamplesOf(Measure measure, CaseResult result)
    {
        static Samples? Of(IEnumerable<double> rounds, Noise? noise) =>
            rounds.ToArray() is { Length: > 0 } figures ? new Samples(new RoundFigures(figures, noise)) : null;

        return measure switch
        {
            Measure.CpuTime => Of(result.CpuNsByRound, result.Turns?.Noise),
            Measure.PeakMemory => Of(result.PeakWorkingSetBytesByRound.Select(bytes => (double)bytes), noise: null),

            // A ratio needs a positive figure, so no allocation at all counts as one byte.
            Measure.Allocated => Of(result.AllocatedBytesByRound.Select(bytes => Math.Max(1.0, bytes)), Noise.None),
            Measure.Expansion => Of(result.Expansion is { } expansion ? [expansion] : [], Noise.None),
            Measure.Throughput or Measure.MeanThroughput when result.PlaintextBytes == 0 => null,
            _ => result.Samples,
        };
    }

    private Samples? Rounds(Measure measure, IReadOnlyList<BenchmarkCase> side)
    {
        CaseResult[] results = [.. side.Select(planned => _cases[planned.Key])];
        Samples[] parts = [.. results.Select(result => SamplesOf(measure, result)).OfType<Samples>()];
        if (results.Length == 0 || parts.Length < results.Length)
        {
            return null;
        }

        double Combine(double[] values) => measure switch
        {
            Measure.Throughput => results.Sum(result => result.PlaintextBytes) * 1e9 / values.Sum(),
            Measure.MeanThroughput => results.Zip(values, (result, ns) => result.PlaintextBytes * 1e9 / ns).Average(),
            _ => values.Average(),
        };

        return Samples.Combine(parts, Combine);
    }

    private KeySearchResult? SearchOf(BenchmarkCase planned) =>
        _searches.FirstOrDefault(search => search.Cipher == planned.Cipher.Name && search.Provider == planned.Provider)?.Result;
}
