using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Model;

/// <summary>A unit, as a multiple of the measure's own: nanoseconds, bytes, bytes per second, a ratio or years.</summary>
internal sealed record Unit(string Name, double Size)
{
    /// <summary>Lists the units that a measure can be shown in, the default first.</summary>
    public static Unit[] Of(Measure measure) => measure switch
    {
        Measure.Time or Measure.CpuTime => [new("ms", 1e6), new("s", 1e9), new("us", 1e3)],
        Measure.Throughput or Measure.MeanThroughput =>
            [new("MB/s", ByteSize.MB), new("KB/s", ByteSize.KB), new("KB/ms", ByteSize.KB * 1e3)],
        Measure.PeakMemory or Measure.Allocated => [new("MB", ByteSize.MB), new("KB", ByteSize.KB)],
        Measure.Expansion => [new("ratio", 1)],
        _ => [new("years", 1)],
    };
}
