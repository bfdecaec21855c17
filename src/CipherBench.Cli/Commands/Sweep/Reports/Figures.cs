using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports;

/// <summary>Charts a metric with encryption beside decryption.</summary>
internal static class Figures
{
    private const int MostLines = 14;

    public static ChartAxis Throughput { get; } = new("MB/s", Scale.Log);

    public static Estimate? RateOf(CaseResult result) => Cells.RateOf(result.PlaintextBytes, Cells.TimeOf(result));

    public static Estimate? Exact(double? value) => value is { } known ? new Estimate(known, known, known) : null;

    public static Bar Bar(string label, Contender contender, Estimate figure) =>
        Bar(label, contender.Style, figure) with { Tags = Tagging.Of(contender) };

    public static Bar Bar(string label, SeriesStyle style, Estimate figure) => figure.High > figure.Low
        ? new(label, style, figure.Value, figure.Low, figure.High)
        : new(label, style, figure.Value);

    /// <summary>Gives lines against size, or bars if there is only one size.</summary>
    public static IEnumerable<Figure> ByDirection(
        Scenario scenario, string name, ChartAxis axis, Func<CaseResult, Estimate?> metric, string caption)
    {
        if (scenario.Measured.All(result => metric(result) is null))
        {
            return [];
        }

        if (scenario.Inputs.Select(input => input.Bytes).Distinct().Count(bytes => bytes > 0) < 2)
        {
            Chart[] bars = Bars(scenario, scenario.Contenders, scenario.Inputs[^1], axis, metric);
            return [new Figure(scenario.Qualify(name), caption, bars)];
        }

        List<List<Contender>> groups =
        [
            .. Kinds(scenario.Contenders.Where(contender => scenario.CasesOf(contender).Any()), axis).SelectMany(Groups),
        ];
        return groups.Select((group, index) => new Figure(
            scenario.Qualify(name),
            groups.Count == 1 ? caption : $"{caption} Part {index + 1} of {groups.Count}, each with its own scale.",
            [.. scenario.Directions.Select(direction => Lines(group, direction))]));

        LineChart Lines(List<Contender> group, Direction direction) => new(
            $"{Cells.Noun(direction)} {name}",
            ChartAxis.Bytes(scenario.Content is null ? "File size" : "Size of the generated input"),
            axis,
            [.. group.Select(contender => Line(scenario, contender, direction, metric)).Where(line => line.Points.Count > 0)])
        {
            Tags = Tagging.Of(direction),
        };
    }

    public static Chart[] Bars(
        Scenario scenario, IEnumerable<Contender> contenders, Input input, ChartAxis axis, Func<CaseResult, Estimate?> metric) =>
    [
        .. from kind in Kinds(contenders, axis)
           from direction in scenario.Directions
           let bars =
               from contender in kind
               let figure = scenario.Find(contender, input, direction) is { } result ? metric(result) : null
               where figure is not null
               select Bar(contender.ChartName, contender, figure.Value)
           where bars.Any()
           select new BarChart($"{Cells.Noun(direction)}, {input.Label}{(kind.Key ? ", public key" : "")}", axis, [.. bars])
           {
               SharesAxis = !kind.Key,
               Tags = Tagging.Of(input) with { Direction = Names.Of(direction) },
           },
    ];

    /// <summary>Sets public-key ciphers apart on an axis of speed, where they would flatten the others' differences.</summary>
    private static IEnumerable<IGrouping<bool, Contender>> Kinds(IEnumerable<Contender> contenders, ChartAxis axis) => contenders
        .GroupBy(contender => axis.Scale == Scale.Log && contender.Example.Family == CipherFamily.Rsa)
        .OrderBy(kind => kind.Key);

    private static Series Line(Scenario scenario, Contender contender, Direction direction, Func<CaseResult, Estimate?> metric)
    {
        IEnumerable<ChartPoint> points =
            from result in scenario.CasesOf(contender)
            where result.Direction == direction && result.PlaintextBytes > 0
            let figure = metric(result)
            where figure is not null
            select new ChartPoint(result.PlaintextBytes, figure.Value.Value, figure.Value.Low, figure.Value.High);
        return new Series(contender.ChartName, contender.Style, [.. points]) { Tags = Tagging.Of(contender) };
    }

    /// <summary>Shares out a crowd of lines between figures, keeping each algorithm's together.</summary>
    private static List<List<Contender>> Groups(IEnumerable<Contender> contenders)
    {
        List<List<Contender>> groups = [];
        foreach (Contender[] kin in contenders.GroupBy(one => one.Cipher.Algorithm).SelectMany(kin => kin.Chunk(MostLines)))
        {
            if (groups.Count == 0 || groups[^1].Count + kin.Length > MostLines)
            {
                groups.Add([]);
            }

            groups[^1].AddRange(kin);
        }

        return groups;
    }
}
