using CipherBench.Cli.Worker.Meters;
using MathNet.Numerics.Statistics;

namespace CipherBench.Cli.Runner.Recording;

/// <summary>One case in one round. All but the peak and the retakes are per operation, and null if they weren't counted.</summary>
/// <param name="SamplesNs">Its typical time in each turn.</param>
internal sealed record Reading(double[] SamplesNs)
{
    /// <summary>No neighbour slows a slice by this much, so what goes beyond is the cipher's own rare slow call.</summary>
    private const double RareSlowness = 3;

    private const double ShortestNs = 0.01;

    /// <summary>Gets whether the probes could have given it <see cref="Cycles"/>.</summary>
    public bool WasProbed { get; init; }

    /// <summary>Gets its cycles on an undisturbed core.</summary>
    public double? Cycles { get; init; }

    public double? AllocatedBytes { get; init; }

    public double? CpuNs { get; init; }

    public double? Joules { get; init; }

    public double? CallMedianNs { get; init; }

    public double? CallP99Ns { get; init; }

    public double? PeakBytes { get; init; }

    public int Retakes { get; init; }

    /// <param name="turns">The case's timings.</param>
    /// <param name="judge">The round's judge, or null for work that waits by design.</param>
    /// <param name="collectingNs">What the turns are charged in all for collecting garbage.</param>
    /// <param name="peaks">The peak memory of any processes that it had to itself.</param>
    /// <param name="retakes">How many of the turns were taken again.</param>
    public static Reading Of(
        IReadOnlyList<Timing> turns, SliceJudge? judge, double collectingNs, IEnumerable<long> peaks, int retakes)
    {
        Slice[] slices = [.. turns.SelectMany(turn => turn.Slices)];
        double calls = slices.Sum(slice => slice.Calls);

        // A collection or a rare slow call falls in one slice but is caused by all. It is shared out, so that neither
        // choosing slices nor trimming turns can drop it.
        double limitNs = judge is null ? double.MaxValue : RareSlowness * slices.Select(WorkNs).Median();
        double SteadyNs(Slice slice) => Math.Min(WorkNs(slice), limitNs);
        double rareNs = (collectingNs + slices.Sum(slice => WorkNs(slice) - SteadyNs(slice))) / calls;

        bool isProbed = judge is not null && SliceJudge.CanJudge(slices);
        double? cycles = null;
        if (isProbed && judge!.Choose(slices) is { Length: > 0 } chosen)
        {
            double steady = chosen.Sum(slice => SteadyNs(slice) / judge.CycleNsOf(slice)) / chosen.Sum(slice => slice.Calls);
            cycles = Known(steady + (rareNs / slices.Select(judge.CycleNsOf).Median()));
        }

        double SampleOf(Timing turn) => Math.Max(ShortestNs, Math.Round((turn.Slices.Sum(SteadyNs) / turn.Calls) + rareNs, 2));
        double? MedianPerCall(Func<Timing, double?> total) => MedianOf(turns.Select(turn => total(turn) / turn.Calls));
        return new Reading([.. turns.Select(SampleOf)])
        {
            WasProbed = isProbed,
            Cycles = cycles,
            AllocatedBytes = MedianPerCall(turn => turn.AllocatedBytes),
            CpuNs = Known(MedianPerCall(turn => turn.CpuNs)),
            Joules = Known(turns.Sum(turn => turn.Joules) / calls),
            CallMedianNs = MedianOf(turns.Select(turn => turn.CallMedianNs)),
            CallP99Ns = MedianOf(turns.Select(turn => turn.CallP99Ns)),
            PeakBytes = MedianOf(peaks.Select(peak => (double?)peak)),
            Retakes = retakes,
        };
    }

    public static double? MedianOf(IEnumerable<double?> values) =>
        values.OfType<double>().ToArray() is { Length: > 0 } known ? known.Median() : null;

    private static double WorkNs(Slice slice) => Math.Max(0, slice.Ns - slice.LostNs - slice.CollectingNs);

    // A counter that didn't move was too coarse to tell, which is not the same as zero.
    private static double? Known(double? figure) => figure > 0 ? figure : null;
}
