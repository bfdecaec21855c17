using CipherBench.Cli.Worker.Meters;
using MathNet.Numerics.Statistics;

namespace CipherBench.Cli.Runner.Recording;

/// <summary>What collecting garbage cost one worker in a round, for each byte that its cases allocated.</summary>
/// <remarks>
/// A case that allocates little meets a collection once or twice in a round, or never, and often pays for another case's
/// garbage. Charging by the byte is fairer and steadier.
/// </remarks>
internal sealed class GarbageCost
{
    /// <summary>Calls that allocate more than this cause their own collections, which cost differently.</summary>
    private const double MostBytesForACall = 64 * 1024;

    private readonly double _nsPerByte;

    public GarbageCost(IEnumerable<IReadOnlyList<Timing>> cases)
    {
        Timing[] turns = [.. cases.Where(AllocatesLittle).SelectMany(timings => timings)];
        double[] pauses = [.. PausesIn(turns).Where(ns => ns > 0)];

        // Each collection counts at the usual length, since some were disturbed.
        _nsPerByte = pauses.Length == 0 ? 0 : pauses.Length * pauses.Median() / Math.Max(1, AllocatedBytesOf(turns));
    }

    /// <summary>Gives the time that a case's turns are charged in all.</summary>
    public double NsFor(IReadOnlyList<Timing> turns) =>
        AllocatesLittle(turns) ? _nsPerByte * AllocatedBytesOf(turns) : PausesIn(turns).Sum();

    private static bool AllocatesLittle(IReadOnlyList<Timing> turns) =>
        AllocatedBytesOf(turns) <= MostBytesForACall * turns.Sum(turn => turn.Calls);

    private static double AllocatedBytesOf(IEnumerable<Timing> turns) => turns.Sum(turn => turn.AllocatedBytes ?? 0);

    private static IEnumerable<double> PausesIn(IEnumerable<Timing> turns) =>
        turns.SelectMany(turn => turn.Slices).Select(slice => slice.CollectingNs);
}
