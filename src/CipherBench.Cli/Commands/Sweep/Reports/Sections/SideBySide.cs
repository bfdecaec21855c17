using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>Each case across machines and conditions. A row holds one cipher, so no two ciphers are ranked here.</summary>
internal static class SideBySide
{
    private const int MostColumns = 6;

    public static IEnumerable<Block> Of(SweepView sweep) => [.. Figure(sweep), .. Tables(sweep, brief: false)];

    /// <summary>
    /// Gives tables that all start with the first scenario. Brief ones keep to the largest inputs, and have no ratios.
    /// </summary>
    public static IEnumerable<Table> Tables(SweepView sweep, bool brief)
    {
        Scenario[] scenarios = [.. sweep.Scenarios.Where(scenario => scenario.Measured.Count > 0)];
        if (scenarios.Length < 2 || (!brief && !ShareACase(sweep, scenarios)))
        {
            return [];
        }

        Dictionary<Row, CaseResult> first = Index(sweep, scenarios[0], brief);
        return scenarios.Skip(1).Chunk(MostColumns - 1).Select(others =>
        {
            Dictionary<Row, CaseResult>[] columns = [.. others.Select(scenario => Index(sweep, scenario, brief))];
            IEnumerable<Cell[]> rows =
                from row in columns.SelectMany(column => column.Keys).Distinct()
                orderby row.Contender, row.Bytes, row.Direction
                let reference = first.GetValueOrDefault(row)
                select (Cell[])
                [
                    new(sweep.Contenders[row.Contender].Name)
                    {
                        Tags = Tagging.Of(columns.First(column => column.ContainsKey(row))[row]),
                    },
                    new($"{Names.Of(row.Direction)} {row.Label}", row.Bytes),
                    Cells.BriefTime(reference),
                    .. columns.Select(column => Beside(column.GetValueOrDefault(row), brief ? null : reference)),
                ];
            Column[] titles =
                ["Cipher", "Case", .. others.Prepend(scenarios[0]).Select(scenario => Column.Number(scenario.Name))];
            return new Table("side-by-side", "Time, side by side", titles, [.. rows])
            {
                Sortable = true,
                Note = brief
                    ? Speed.TimeNote
                    : $"A ratio is the speed relative to {scenarios[0].Name}, with its 95% interval.",
            };
        });
    }

    private static bool ShareACase(SweepView sweep, Scenario[] scenarios) => scenarios
        .SelectMany(scenario => Index(sweep, scenario, largestOnly: false).Keys).CountBy(row => row).Any(row => row.Value > 1);

    private static Cell Beside(CaseResult? result, CaseResult? reference) => result is null || reference is null
        ? Cells.BriefTime(result)
        : Cells.Time(result) with { Detail = Cells.AsFast(reference.Samples.Over(result.Samples)).FullText };

    private static Dictionary<Row, CaseResult> Index(SweepView sweep, Scenario scenario, bool largestOnly) => scenario.Measured
        .Where(result => !largestOnly || Input.Of(result) == scenario.Inputs[^1])
        .DistinctBy(result => Row.Of(sweep, result))
        .ToDictionary(result => Row.Of(sweep, result));

    private static IEnumerable<Figure> Figure(SweepView sweep)
    {
        var shared = sweep.Scenarios.SelectMany(scenario => scenario.Inputs.Select(input => (Scenario: scenario, Input: input)))
            .GroupBy(found => (found.Input.Bytes, found.Input.Label))
            .MaxBy(group => (group.Count(), group.Key.Bytes));
        if (shared is null || shared.Count() < 2 || shared.Key.Bytes == 0)
        {
            return [];
        }

        IEnumerable<Bar> Bars(Contender contender) =>
            from direction in Enum.GetValues<Direction>()
            from found in shared
            let result = found.Scenario.Find(contender, found.Input, direction)
            where result is not null
            let label = $"{Names.Of(direction)}, {found.Scenario.Name}"
            select Figures.Bar(label, contender.Style, Figures.RateOf(result)!.Value) with { Tags = Tagging.Of(result) };

        var axis = new ChartAxis($"MB/s on {shared.Key.Label}");
        IEnumerable<Chart> charts = sweep.Contenders
            .Select(contender => new BarChart(contender.ChartName, axis, [.. Bars(contender)]) { SharesAxis = false })
            .Where(chart => chart.Bars.Count > 1);
        const string Caption = "Throughput on the largest input in common. Each cipher has its own scale.";
        return charts.ToList() is { Count: > 0 } drawn ? [new Figure("side-by-side", Caption, drawn)] : [];
    }

    private sealed record Row(int Contender, long Bytes, string Label, Direction Direction)
    {
        public static Row Of(SweepView sweep, CaseResult result) =>
            new(sweep.Order[sweep.ContenderOf(result)!], result.PlaintextBytes, Input.Of(result).Label, result.Direction);
    }
}
