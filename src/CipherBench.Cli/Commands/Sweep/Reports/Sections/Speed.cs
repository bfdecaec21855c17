using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>Time and throughput within a scenario.</summary>
internal static class Speed
{
    public const string TimeNote = "Typical times, with the wider side of the 95% interval. A dash means no figure.";

    private const int LongestTitle = 32;

    public static IEnumerable<Block> Rankings(Scenario scenario)
    {
        if (scenario.Rankings.Count == 0)
        {
            return [];
        }

        Chart[] charts = [.. scenario.Rankings.Select(ranking => new BarChart(
            ranking.Name,
            ChartAxis.Nanoseconds($"Time to {ranking.Job}"),
            [.. ranking.Entries.Select(entry => Figures.Bar(entry.Contender.ChartName, entry.Contender, entry.Time))])
        {
            SharesAxis = false,
            Tags = TagsOf(ranking),
        })];
        return
        [
            new Figure(scenario.Qualify("ranking"), "Fastest first, on a log scale. The thin lines are 95% intervals.", charts),
            .. scenario.Rankings.Select(RankingTable),
        ];
    }

    public static IEnumerable<Block> AgainstSize(Scenario scenario) =>
    [
        .. Figures.ByDirection(
            scenario,
            "throughput",
            Figures.Throughput,
            Figures.RateOf,
            "Throughput: higher is better. The thin lines are 95% intervals."),
        .. Figures.ByDirection(
            scenario,
            "time",
            ChartAxis.Nanoseconds("Time"),
            result => Cells.TimeOf(result),
            "Time per operation: lower is better."),
        .. scenario.Directions.SelectMany(direction => new[]
        {
            Matrix(scenario, direction, "time", Cells.BriefTime) with { Note = Words.Sentences(TimeNote, Providers(scenario)) },
            Matrix(scenario, direction, "throughput in MB/s", Cells.Rate) with
            {
                Note = Words.Sentences("Higher is better.", Providers(scenario)),
            },
        }),
    ];

    /// <summary>Gives both directions of one input, narrow enough for a terminal.</summary>
    public static Table OnInput(Scenario scenario, Input input)
    {
        IEnumerable<Cell[]> rows =
            from contender in scenario.Contenders
            let results = scenario.Directions.Select(direction => scenario.Find(contender, input, direction)).ToList()
            where results.Any(result => result is not null)
            orderby results.Average(result => result?.MedianNs)
            select (Cell[])[contender.Name, Standings.CellOf(contender.Standing), .. results.SelectMany(TimeAndRate)];
        return new Table(
            "speed",
            scenario.Qualify($"Speed on {input.Label}"),
            [
                "Cipher",
                "Standing",
                .. scenario.Directions.SelectMany(
                    direction => new[] { Column.Number(Cells.Verb(direction)), Column.Number("MB/s") }),
            ],
            [.. rows]);
    }

    // A table is lifted into a paper on its own, where one library's speed must not pass for the algorithm's.
    private static string Providers(Scenario scenario) =>
        Tags.LibrariesOf(scenario.Contenders.Where(contender => contender.Name == contender.Title).Select(Tagging.Of));

    private static Tags TagsOf(Ranking ranking) => (ranking.Inputs is [var input] ? Tagging.Of(input) : Tags.None) with
    {
        Direction = ranking.Directions is [var direction] ? Tagging.Of(direction).Direction : null,
    };

    private static Cell[] TimeAndRate(CaseResult? result) => [Cells.BriefTime(result), Cells.Rate(result)];

    private static Table Matrix(Scenario scenario, Direction direction, string metric, Func<CaseResult?, Cell> cellOf)
    {
        IReadOnlyList<Input> inputs = scenario.ShownInputs;
        string caption = scenario.Qualify($"{Cells.Noun(direction)} {metric}");
        IEnumerable<Cell[]> rows = scenario.Contenders.Select(contender =>
            (Cell[])[Tagging.Named(contender), .. inputs.Select(input => cellOf(scenario.Find(contender, input, direction)))]);
        IEnumerable<Column> columns =
            inputs.Select(input => Column.Number(PlainText.Abridge(input.Label, LongestTitle)) with { Tags = Tagging.Of(input) });
        return new Table(caption, caption, ["Cipher", .. columns], [.. rows]) { Tags = Tagging.Of(direction) };
    }

    private static Cell Gap(Entry entry, Entry above) =>
        entry.IsWithinNoiseOf(above) ? new Cell("within noise", Tone: Tone.Muted) : "slower";

    private static Table RankingTable(Ranking ranking)
    {
        Entry reference = ranking.Choice ?? ranking.Entries[0];
        Cell Against(Entry entry) =>
            entry != reference
                ? Cells.AsFast(entry.SpeedOver(reference))
                : new(ranking.Choice is null ? "the fastest" : "the choice", 1);
        IEnumerable<Cell[]> rows = ranking.Entries.Select((entry, place) => new[]
        {
            Tagging.Named(entry.Contender, entry.Contender.Title) with { Detail = entry.Contender.Provider },
            Standings.CellOf(entry.Contender.Standing) with { Detail = entry.Contender.ProviderCaveat },
            Cells.Time(entry.Time),
            Against(entry),
            place == 0 ? "" : Gap(entry, ranking.Entries[place - 1]),
        });
        return new Table(
            ranking.Scenario.Qualify($"ranking {ranking.Name}"),
            ranking.Scenario.Qualify($"{ranking.Name}: time to {ranking.Job}"),
            ["Cipher", "Standing", Column.Number("Time"), Column.Number("Relative speed"), "To the next faster"],
            [.. rows])
        {
            Tags = TagsOf(ranking),
            Note = ByProvider.Caveats(ranking.Entries.Select(entry => entry.Contender)),
        };
    }
}
