using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Commands.Sweep.Reports.Sections;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Sweep.Reports;

/// <summary>The outline of a sweep's report, for one machine or several.</summary>
internal static class SweepReport
{
    private const int MostScenariosCharted = 2;

    /// <summary>The lines that a terminal's tables may take, which leaves room for the choice within 70.</summary>
    private const int LinesForTables = 52;

    /// <summary>Builds the full report.</summary>
    public static Document Build(IReadOnlyList<RunResults> results)
    {
        var sweep = new SweepView(results);
        return Titled(sweep,
        [
            .. Answer.Alarms(sweep),
            .. Tables(sweep),
            .. Section("The choice", [.. Answer.InFull(sweep), .. Problems.Share(sweep), Setting.Of(sweep.Scenarios)]),
            .. Section("Side by side", [.. Machines.Of(sweep), .. SideBySide.Of(sweep)]),
            .. Charted(sweep).SelectMany((scenario, place) => Section(scenario.Name, Details(scenario, isFirst: place == 0))),
            .. Section("Key set-up", KeySetup.Of(sweep)),
            .. Section("Standings", StandingTable(sweep)),
            .. Evidence(sweep),
        ]);
    }

    /// <summary>Builds the table alone, under the name of its machine.</summary>
    public static Document TableOnly(IReadOnlyList<RunResults> results)
    {
        var sweep = new SweepView(results);
        return Titled(sweep, [.. Answer.Alarms(sweep), .. Tables(sweep), Setting.Of(sweep.Scenarios)]);
    }

    /// <summary>Builds the short version, for a terminal: the table and the choice, or every table if they are wanted.</summary>
    public static Document Summary(IReadOnlyList<RunResults> results, bool withTables = false)
    {
        var sweep = new SweepView(results);
        Table[] tables = Callers.WereMeasured(sweep)
            ? [.. Callers.Of(sweep)]
            : [.. sweep.Measured.Select(scenario => ResultsTable.Compact(scenario, everyProvider: withTables))];
        bool hasRoom = withTables || tables.Sum(table => table.Rows.Count) <= LinesForTables / 3;
        Block[] answer = [.. Machines.Of(sweep), .. Answer.InBrief(sweep, withNotes: hasRoom)];
        if (withTables)
        {
            return Titled(sweep,
            [
                .. Answer.Alarms(sweep),
                .. tables,
                .. answer,
                .. sweep.Measured.SelectMany(ByProvider.Of),
                .. KeySetup.Of(sweep),
                .. Problems.Grouped(sweep),
                Setting.Of(sweep.Scenarios),
            ]);
        }

        int warned = sweep.Cases.Count(result => result.Warning is not null);
        int skipped = sweep.Cases.Count(result => result.Status == CaseStatus.Skipped);
        string rest = $"{Numbers.Count(warned, "warning")}, {Numbers.Count(skipped)} skipped. "
            + "--tables and the report have the rest.";
        return Titled(sweep,
        [
            .. Answer.Alarms(sweep),
            .. AsManyAsFit(tables),
            .. answer,
            .. Problems.Grouped(sweep, failedOnly: !hasRoom),
            new Paragraph(rest, Tone.Muted),
        ]);
    }

    /// <summary>
    /// Gives what ends any report of measurements: every case, the problems, the machine, the method and the command.
    /// </summary>
    public static IReadOnlyList<Block> Evidence(RunResults results) => Evidence(new SweepView([results]));

    private static IEnumerable<Table> Tables(SweepView sweep) =>
        Callers.WereMeasured(sweep) ? Callers.Of(sweep) : ResultsTable.Of(sweep);

    private static IEnumerable<Table> AsManyAsFit(Table[] tables)
    {
        const int LinesAroundRows = 8;
        const int MostRows = LinesForTables - LinesAroundRows;
        int lines = 0;
        foreach (Table table in tables)
        {
            lines += Math.Min(table.Rows.Count, MostRows) + LinesAroundRows;
            if (lines > LinesForTables)
            {
                yield break;
            }

            yield return table.Rows.Count <= MostRows
                ? table
                : table with { Caption = $"{table.Caption} (first rows)", Rows = [.. table.Rows.Take(MostRows)] };
        }
    }

    private static Block[] Evidence(SweepView sweep) =>
    [
        .. Section("All cases", AllCases.Of(sweep)),
        .. Section("Problems", Problems.InFull(sweep)),
        .. Section(sweep.Runs.Count > 1 ? "Machines" : "Machine", Provenance.Machines(sweep)),
        .. Section("Method", Provenance.Method(sweep)),
        .. Section("Repeat this run", Provenance.Commands(sweep)),
    ];

    /// <summary>Keeps the number of files down. The first table has the figures of every scenario.</summary>
    private static IEnumerable<Scenario> Charted(SweepView sweep) => sweep.Measured.Take(MostScenariosCharted);

    private static IEnumerable<Block> Details(Scenario scenario, bool isFirst)
    {
        string machine = MachineFacts.Brief(scenario.Run.Results.Machine);
        string conditions = string.Join(", ", Condition.All.Select(scenario.Conditions.Label));
        string setting = $"{machine}. Conditions: {conditions}. A block cipher named without a mode is in CBC.";
        Block[] blocks = [.. Speed.Of(scenario, isFirst), .. ByProvider.Of(scenario)];
        return blocks.Select(block => block with { Setting = setting });
    }

    private static IEnumerable<Block> StandingTable(SweepView sweep)
    {
        Cell[][] rows =
        [
            .. from result in sweep.Cases.OrderByDescending(Standings.Of).DistinctBy(result => result.Title).OrderBy(Standings.Of)
               let standing = Standings.Of(result)
               let why = standing == result.Standing ? result.StandingReason : "The sealed format adds a MAC."
               select new Cell[] { result.Title, Standings.CellOf(standing), why },
        ];
        return rows.Length == 0
            ? []
            : [new Table("standings", "How far each cipher can be trusted", ["Cipher", "Standing", Column.Prose("Why")], rows)];
    }

    /// <summary>Puts a heading over some blocks, unless there are none.</summary>
    private static Block[] Section(string title, IEnumerable<Block> content) =>
        content.ToList() is { Count: > 0 } blocks ? [new Heading(title), .. blocks] : [];

    private static Document Titled(SweepView sweep, IReadOnlyList<Block> blocks) => sweep.Runs is [var run]
        ? new Document($"Which cipher on {run.Results.Machine.Label ?? "this machine"}?", blocks)
        {
            Subtitle = $"{MachineFacts.Brief(run.Results.Machine)}, {Words.When(run.Results.StartedAt)}",
        }
        : new Document($"Which cipher on these {sweep.Runs.Count} machines?", blocks)
        {
            Subtitle = Words.Listed(sweep.Runs.Select(each => each.Name), most: 8),
        };
}
