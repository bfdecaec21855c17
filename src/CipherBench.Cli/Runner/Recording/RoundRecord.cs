using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Runner.Recording;

/// <summary>What one round measured.</summary>
/// <param name="Readings">Each case's reading, by the text of its key.</param>
/// <param name="Core">What the probes saw, if there were any.</param>
internal sealed record RoundRecord(IReadOnlyDictionary<string, Reading> Readings, CoreState? Core)
{
    /// <summary>Gets the cases that were too slow to take part again.</summary>
    public IReadOnlyList<string> SatOut { get; init; } = [];
}
