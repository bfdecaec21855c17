using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Commands.Study.Model;

/// <summary>Something to set in some of a study's cases.</summary>
/// <param name="Set">What changes.</param>
/// <param name="Only">The cases that change, or none for all.</param>
internal sealed record Change(Selection Set, IReadOnlyList<Selection> Only)
{
    /// <summary>Makes changes in order. Each picks its cases as they were before any change.</summary>
    public static BenchmarkCase Apply(IEnumerable<Change> changes, BenchmarkCase planned) =>
        changes.Where(change => change.Covers(planned)).Aggregate(planned, (changed, change) => change.Set.ApplyTo(changed));

    public bool Covers(BenchmarkCase planned) => Only.Count == 0 || Only.Any(only => only.Matches(planned));

    /// <summary>Words it, as in "base64 for Blowfish-448 and Twofish-256".</summary>
    public string Describe() =>
        Set.Describe() + (Only.Count == 0 ? "" : $" for {string.Join(" and ", Only.Select(cases => cases.Describe()))}");
}

/// <summary>One part of a paper's own set-up.</summary>
/// <param name="Change">How it is run here.</param>
/// <param name="Basis">What the paper says, or the reason for the guess.</param>
/// <param name="IsGuess">Whether the paper leaves it open.</param>
internal sealed record PublishedSetting(Change Change, string Basis, bool IsGuess);
