namespace CipherBench.Cli.Model.Results;

/// <summary>A figure that a study can tabulate or make claims about. Over several cases it is their mean, unless said.</summary>
internal enum Measure
{
    Time,

    /// <summary>Total size over total time.</summary>
    Throughput,

    /// <summary>The mean of each input's own throughput.</summary>
    MeanThroughput,

    CpuTime,
    PeakMemory,
    Allocated,
    Expansion,

    /// <summary>The years to try every key, projected from a real search.</summary>
    BruteForce,
}
