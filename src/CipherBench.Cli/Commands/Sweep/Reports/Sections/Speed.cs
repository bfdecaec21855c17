using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>The charts and tables that a paper takes from one scenario.</summary>
internal static class Speed
{
    private const int MostLines = 14;
    private const int LongestTitle = 32;

    /// <summary>The first scenario's files have plain names, and it alone has tables of time and a chart of memory.</summary>
    public static IEnumerable<Block> Of(Scenario scenario, bool isFirst)
    {
        IEnumerable<Block> throughput = Chart(
            scenario,
            isFirst ? "throughput" : $"throughput {scenario.Name}",
            new ChartAxis("MB/s", Scale.Log),
            result => Cells.RateOf(result.PlaintextBytes, Cells.TimeOf(result)),
            "Throughput: higher is better. The thin lines are 95% intervals.");
        IEnumerable<Block> memory = Chart(
            scenario,
            "peak memory",
            ChartAxis.Bytes("Peak memory"),
            result => result.PeakWorkingSetBytes is { } peak ? new Estimate(peak, peak, peak) : null,
            "The peak memory of the whole process, the runtime included.");
        return isFirst ? [.. throughput, .. memory, .. scenario.Directions.Select(way => Times(scenario, way))] : throughput;
    }

    /// <summary>Gives lines against size, or bars if there is only one size.</summary>
    private static IEnumerable<Block> Chart(
        Scenario scenario, string name, ChartAxis axis, Func<CaseResult, Estimate?> metric, string caption)
    {
        Contender[] contenders =
            [.. scenario.Finishers.Count <= MostLines ? scenario.Finishers : scenario.OnePerCipher.Take(MostLines)];
        ChartPoint[] Points(Contender contender, Direction direction) =>
        [
            .. from result in scenario.CasesOf(contender)
               let figure = metric(result)
               where result.Direction == direction && result.PlaintextBytes > 0 && figure is not null
               select new ChartPoint(result.PlaintextBytes, figure.Value.Value, figure.Value.Low, figure.Value.High),
        ];
        Chart Draw(Direction direction)
        {
            Series[] lines =
            [
                .. contenders.Select(contender => new Series(contender.ChartName, contender.Style, Points(contender, direction)))
                    .Where(line => line.Points.Count > 0),
            ];
            IEnumerable<Bar> bars =
                from line in lines
                from point in line.Points
                select new Bar(line.Name, line.Style, point.Y, point.Low, point.High);
            return scenario.Inputs is [var only]
                ? new BarChart($"{Cells.Noun(direction)}, {only.Label}", axis, [.. bars])
                : new LineChart($"{Cells.Noun(direction)} {name}", ChartAxis.Bytes("Size of the input"), axis, lines);
        }

        string? part = contenders.Length < scenario.Finishers.Count
            ? $"It shows {contenders.Length} ciphers, each from one provider; 'cipherbench report -a … -p …' charts any others."
            : null;
        return scenario.Measured.All(result => metric(result) is null)
            ? []
            : [new Figure(name, Words.Sentences(caption, part), [.. scenario.Directions.Select(Draw)])];
    }

    private static Table Times(Scenario scenario, Direction direction)
    {
        IReadOnlyList<Input> inputs = scenario.ShownInputs;
        string caption = $"{Cells.Noun(direction)} time";
        IEnumerable<Cell[]> rows = scenario.Finishers.Select(contender =>
            (Cell[])[contender.Name, .. inputs.Select(input => Cells.BriefTime(scenario.Find(contender, input, direction)))]);
        IEnumerable<Column> columns =
            inputs.Select(input => Column.Number(PlainText.Abridge(input.Label, LongestTitle)) with { Unit = "ns" });
        return new Table(caption, caption, ["Cipher", .. columns], [.. rows]) { Note = Cells.TimeNote };
    }
}
