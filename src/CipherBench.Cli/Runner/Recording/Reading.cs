using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Worker.Meters;

namespace CipherBench.Cli.Runner.Recording;

/// <summary>What one round measured.</summary>
/// <param name="Readings">Each case's reading, by its id.</param>
/// <param name="YardstickNs">The yardstick's time.</param>
/// <param name="Controls">For each case that ran in two workers, the one's time over the other's.</param>
internal sealed record RoundRecord(
    IReadOnlyDictionary<string, Reading> Readings, double YardstickNs, IReadOnlyList<double> Controls)
{
    /// <summary>Gets the cases that were too slow to take part again.</summary>
    public IReadOnlyList<string> SatOut { get; init; } = [];
}

/// <summary>
/// One case in one round. All but the peak and the retakes are per operation, and null if they weren't counted.
/// </summary>
internal sealed record Reading(
    double[] SamplesNs, double? AllocatedBytes, double? CpuNs, double? Cycles, double? Joules, double? PeakBytes, int Retakes)
{
    private const double ShortestNs = 0.01;

    public static Reading Of(IReadOnlyList<Slice> slices, IEnumerable<long> peaks, int retakes)
    {
        double operations = slices.Sum(slice => slice.Operations);
        double? Median(Func<Slice, double?> total) => MedianOf(slices.Select(slice => total(slice) / slice.Operations));
        double? Mean(Func<Slice, double?> total) => slices.Sum(total) / operations;

        // A collection falls in one slice but is caused by all, so it is shared out where no trimming can drop it.
        double collecting = Mean(slice => slice.CollectingNs) ?? 0;
        double TimeOf(Slice slice) =>
            Math.Max(ShortestNs, ((slice.Ns - (slice.LostNs ?? 0) - (slice.CollectingNs ?? 0)) / slice.Operations) + collecting);

        // A median leaves out the slices in which the runtime compiled in the background. Windows counts processor time
        // in steps longer than a slice, so there only the mean says anything.
        return new Reading(
            [.. slices.Select(slice => Math.Round(TimeOf(slice), 2))],
            Median(slice => slice.AllocatedBytes),
            Known(OperatingSystem.IsWindows() ? Mean(slice => slice.CpuNs) : Median(slice => slice.CpuNs)),
            Known(Median(slice => slice.Cycles)),
            Known(Mean(slice => slice.Joules)),
            MedianOf(peaks.Select(peak => (double?)peak)),
            retakes);
    }

    public static double? MedianOf(IEnumerable<double?> values) =>
        values.OfType<double>().ToArray() is { Length: > 0 } known ? Timings.Median(known) : null;

    // A counter that didn't move was too coarse to tell, which is not the same as zero.
    private static double? Known(double? figure) => figure > 0 ? figure : null;
}
