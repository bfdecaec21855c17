namespace CipherBench.Cli.Model.Results;

/// <summary>One machine's results, under a name that no other run in the report has.</summary>
internal sealed record Run(string Name, RunResults Results)
{
    public static IReadOnlyList<Run> Named(IReadOnlyList<RunResults> results)
    {
        var taken = new HashSet<string>();
        return [.. results.Select((run, index) =>
        {
            string stem = string.IsNullOrWhiteSpace(run.Machine.Label) ? $"machine {index + 1}" : run.Machine.Label;
            return new Run(
                Enumerable.Range(1, results.Count).Select(copy => copy == 1 ? stem : $"{stem} ({copy})").First(taken.Add), run);
        })];
    }
}
