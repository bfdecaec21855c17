using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>Allocation, peak memory and the size of the ciphertext.</summary>
internal static class Footprint
{
    public static IEnumerable<Block> Of(Scenario scenario) =>
    [
        .. Figures.ByDirection(
            scenario,
            "allocation",
            ChartAxis.Bytes("Allocated") with { Format = bytes => bytes <= 1 ? "0–1 B" : ByteSize.Format(bytes) },
            result => Figures.Exact(result.AllocatedBytes is 0 ? 1 : result.AllocatedBytes),
            "Managed memory allocated per operation. Native and pooled memory isn't counted."),
        .. Figures.ByDirection(
            scenario,
            "peak memory",
            ChartAxis.Bytes("Peak memory"),
            result => Figures.Exact(result.PeakWorkingSetBytes),
            "The peak memory of the whole process, the runtime included. A flat line means streaming."),
        .. Expansion(scenario),
        Table(scenario),
    ];

    public static Table Table(Scenario scenario)
    {
        Input? small = scenario.Extremes is [var first, _] ? first : null;
        IEnumerable<Cell[]> rows =
            from contender in scenario.Contenders
            where scenario.CasesOf(contender).Any()
            let largest = scenario.CasesOf(contender).Last()
            let results = scenario.Directions.Select(direction => scenario.Find(contender, Input.Of(largest), direction))
                .ToList()
            select (Cell[])
            [
                Tagging.Named(contender),
                Cells.Bytes(largest.PlaintextBytes),
                .. results.Select(result => Cells.Bytes(result?.AllocatedBytes)),
                Cells.Bytes(results.Max(result => result?.PeakWorkingSetBytes)),
                Cells.Expansion(largest),
                .. small is null ? Array.Empty<Cell>() : [Cells.Expansion(On(scenario, contender, small))],
            ];
        Column[] columns =
        [
            "Cipher",
            Column.Number("Input"),
            .. scenario.Directions.Select(
                direction => Column.Number($"{Cells.Verb(direction)} alloc.") with { Tags = Tagging.Of(direction) }),
            Column.Number("Peak memory"),
            Column.Number("Expansion"),
            .. small is null ? Array.Empty<Column>() : [Column.Number($"Expansion at {ByteSize.Format(small.Bytes)}")],
        ];
        return new Table(
            scenario.Qualify("memory"), scenario.Qualify("Memory and size, on each cipher's largest input"), columns, [.. rows])
        {
            Note = "Allocation is managed memory per operation. Peak memory includes the runtime. "
                + "Expansion is the output's size over the input's, with the bytes that it adds.",
        };
    }

    private static CaseResult? On(Scenario scenario, Contender contender, Input input) =>
        scenario.Directions.Select(direction => scenario.Find(contender, input, direction))
            .FirstOrDefault(result => result is not null);

    private static IEnumerable<Figure> Expansion(Scenario scenario)
    {
        ChartAxis axis = ChartAxis.Bytes("Added to the input") with { Format = Cells.Added };
        IEnumerable<Bar> BarsOn(Input input) => (
            from contender in scenario.Contenders
            let added = On(scenario, contender, input)?.CiphertextBytes - input.Bytes
            where added is not null
            select new Bar(contender.Title, contender.Style, added.Value)
            {
                Tags = Tagging.Of(contender) with { Library = null },
            }).DistinctBy(bar => bar.Label);

        BarChart[] charts =
        [
            .. scenario.Extremes.Select(
                input => new BarChart($"Expansion on {input.Label}", axis, [.. BarsOn(input)]) { Tags = Tagging.Of(input) }),
        ];
        const string Caption = "The bytes that the IV, padding, tag and encoding add to the real output, on a log scale.";
        return charts.Any(chart => chart.Bars.Count > 0) ? [new Figure(scenario.Qualify("expansion"), Caption, charts)] : [];
    }
}
