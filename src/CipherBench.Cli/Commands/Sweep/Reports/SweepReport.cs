using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Commands.Sweep.Reports.Sections;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Sweep.Reports;

/// <summary>The outline of a sweep's report, for one machine or several.</summary>
internal static class SweepReport
{
    private const int MostScenariosCharted = 12;
    private const int MostScenariosPrinted = 3;

    /// <summary>Builds the full report.</summary>
    public static Document Build(IReadOnlyList<RunResults> results)
    {
        var sweep = new SweepView(results);
        return Titled(sweep,
        [
            .. Section("The answer", [.. Conclusion(sweep), .. Problems.Share(sweep), Setting.Of(sweep.Scenarios)]),
            .. Section("Side by side", SideBySide.Of(sweep)),
            .. sweep.Scenarios is [var only] ? Details(only, level: 1) : EachInTurn(sweep),
            .. Section("Key set-up", KeySetup.Of(sweep)),
            .. Section("Standings", StandingTable(sweep.Contenders)),
            .. Evidence(sweep),
        ]);
    }

    /// <summary>Builds the short version, for a terminal: the answer on one screen, then the tables if they are wanted.</summary>
    public static Document Summary(IReadOnlyList<RunResults> results, bool withTables = false)
    {
        var sweep = new SweepView(results);
        Scenario[] measured = [.. sweep.Scenarios.Where(scenario => scenario.Measured.Count > 0)];
        IReadOnlyList<Input> InputsOf(Scenario scenario) => measured.Length <= 2 ? scenario.ShownInputs : scenario.Extremes;
        Block[] answer = [.. Answer.Of(sweep, brief: true), .. Setting.Sampling(sweep), .. Answer.HowSure(sweep)];

        // Without a choice to name, the figures are all that the user came for.
        if (!withTables && measured.Any(scenario => scenario.Answers.Any(ranking => ranking.Rivals.Count > 0)))
        {
            int Count(Func<CaseResult, bool> which) => sweep.Cases.Count(which);
            string counts = $"{Numbers.Count(Count(result => result.Status == CaseStatus.Ok), "case")} measured, "
                + $"{Numbers.Count(Count(result => result.Warning is not null))} of them with a warning, and "
                + $"{Numbers.Count(Count(result => result.Status == CaseStatus.Skipped))} skipped. "
                + "The report has every figure and reason, and --tables prints them here.";
            return Titled(sweep, [.. answer, .. Problems.Grouped(sweep, failedOnly: true), new Paragraph(counts, Tone.Muted)]);
        }

        return Titled(sweep,
        [
            .. answer,
            Setting.Of(sweep.Scenarios),
            .. measured.Length > MostScenariosPrinted
                ? []
                : measured.SelectMany(scenario => Tables(scenario, InputsOf(scenario))),
            .. SideBySide.Tables(sweep, brief: true),
            .. sweep.Runs.Count > MostScenariosPrinted ? [] : KeySetup.Of(sweep),
            .. Problems.Grouped(sweep),
        ]);
    }

    /// <summary>
    /// Gives what ends any report of measurements: every case, the problems, the machine, the method and the command.
    /// </summary>
    public static IReadOnlyList<Block> Evidence(RunResults results) => Evidence(new SweepView([results]));

    private static Block[] Conclusion(SweepView sweep) => [.. Answer.Of(sweep), .. Setting.Sampling(sweep), .. Answer.HowSure(sweep)];

    private static Block[] Evidence(SweepView sweep) =>
    [
        .. Section("All cases", AllCases.Of(sweep)),
        .. Section("Problems", Problems.InFull(sweep)),
        .. Section(sweep.Runs.Count > 1 ? "Machines" : "Machine", Provenance.Machines(sweep)),
        .. Section("Method", Provenance.Method(sweep)),
        .. Section("Repeat this run", Provenance.Commands(sweep)),
    ];

    private static IEnumerable<Block> EachInTurn(SweepView sweep)
    {
        Scenario[] measured = [.. sweep.Scenarios.Where(scenario => scenario.Measured.Count > 0)];
        IEnumerable<Block> charted = measured.Take(MostScenariosCharted)
            .SelectMany(scenario => Section(scenario.Name, [.. Answer.Choices(scenario), .. Details(scenario, level: 2)]));
        return measured.Length > MostScenariosCharted
            ? charted.Append(new Paragraph("The other machines and conditions have no charts. The tables have their figures."))
            : charted;
    }

    private static IEnumerable<Block> Details(Scenario scenario, int level) => scenario.Measured.Count == 0 ? [] :
    Tagging.Under(scenario,
    [
        .. Section("Ranking", Speed.Rankings(scenario), level),
        .. Section("Speed", Speed.AgainstSize(scenario), level),
        .. Section("Providers", ByProvider.Of(scenario), level),
        .. Section("Memory and size", Footprint.Of(scenario), level),
    ]);

    private static IEnumerable<Block> Tables(Scenario scenario, IReadOnlyList<Input> inputs)
    {
        string shown = inputs.Count < scenario.Inputs.Count
            ? $" The report and the CSV file have all {Numbers.Count(scenario.Inputs.Count, "input")}."
            : "";
        Table[] speeds = [.. inputs.Select(input => Speed.OnInput(scenario, input))];
        return
        [
            .. speeds[..^1],
            speeds[^1] with { Note = Speed.TimeNote + shown },
            .. ByProvider.Tables(scenario, scenario.Extremes, withRates: false),
            Footprint.Table(scenario),
        ];
    }

    private static IEnumerable<Block> StandingTable(IEnumerable<Contender> contenders)
    {
        Cell[][] rows =
        [
            .. from contender in contenders.DistinctBy(contender => contender.Cipher)
               select Tagging.Row(
                   Tagging.Of(contender) with { Library = null },
                   contender.Title,
                   Standings.CellOf(contender.Standing),
                   contender.Example.StandingReason),
        ];
        return rows.Length == 0
            ? []
            : [new Table("standings", "How far each cipher can be trusted", ["Cipher", "Standing", Column.Prose("Why")], rows)];
    }

    /// <summary>Puts a heading over some blocks, unless there are none.</summary>
    private static Block[] Section(string title, IEnumerable<Block> content, int level = 1) =>
        content.ToList() is { Count: > 0 } blocks ? [new Heading(title, level), .. blocks] : [];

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
