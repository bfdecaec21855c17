namespace CipherBench.Cli.Model.Statistics;

/// <summary>What an operation cost on a core that nothing else was using.</summary>
/// <param name="CyclesByRound">Its cycles, in each round that met such a core.</param>
/// <param name="ClockMhz">The run's usual clock, at which cycles are shown as time.</param>
/// <param name="Noise">How much the run's cycles moved, or null if no case had two rounds.</param>
internal sealed record UndisturbedCycles(IReadOnlyList<double> CyclesByRound, double ClockMhz, Noise? Noise)
{
    public RoundFigures InCycles() => new(CyclesByRound, Noise);

    public RoundFigures InNanoseconds() => new([.. CyclesByRound.Select(cycles => cycles * 1000 / ClockMhz)], Noise);
}
