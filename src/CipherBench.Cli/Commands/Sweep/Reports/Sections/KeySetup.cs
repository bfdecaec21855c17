using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>What it costs to start using a key.</summary>
internal static class KeySetup
{
    public static IEnumerable<Block> Of(SweepView sweep) => sweep.Runs.SelectMany(run => Of(sweep, run));

    private static Tags TagsOf(SweepView sweep, KeySetupResult result) =>
        sweep.ContenderOf(result) is { } contender ? Tagging.Of(contender) : Tagging.Of(result);

    private static Cell[] Row(SweepView sweep, KeySetupResult result) =>
        Tagging.Row(TagsOf(sweep, result), result.Title, result.Provider, Cells.Time(result), Cells.Bytes(result.AllocatedBytes));

    private static IEnumerable<Block> Of(SweepView sweep, Run run)
    {
        KeySetupResult[] results =
            [.. run.Results.KeySetup.Where(result => result.Status == CaseStatus.Ok).OrderBy(result => result.MedianNs)];
        if (results.Length == 0)
        {
            return [];
        }

        string name = sweep.Qualify("Key set-up", run);
        IEnumerable<Bar> bars =
            from result in results
            let label = sweep.ContenderOf(result)?.ChartName ?? result.Title
            let bar = Figures.Bar(label, SeriesStyle.For(result.Algorithm), Cells.TimeOf(result))
            select bar with { Tags = TagsOf(sweep, result) };
        return
        [
            new Figure(
                name,
                "Creating a service, encrypting one byte and disposing of it. A service that is kept costs this only once.",
                [new BarChart(name, ChartAxis.Nanoseconds("Time"), [.. bars])]),
            new Table(
                name,
                name,
                ["Cipher", "Provider", Column.Number("Time (95% interval)"), Column.Number("Allocated")],
                [.. results.Select(result => Row(sweep, result))]),
        ];
    }
}
