using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>The table that opens every report: time, allocated memory and expansion for each cipher and size.</summary>
internal static class ResultsTable
{
    private const string Caption = "Time, allocated memory and expansion";
    private const int MostContendersInBrief = 11;
    private const int LongestTitle = 24;

    /// <summary>Gives a row to each cipher, provider and input. Rows stand alone, so the page can narrow them.</summary>
    public static IEnumerable<Table> Of(SweepView sweep)
    {
        if (sweep.Measured.Count == 0)
        {
            return [];
        }

        bool hasKinds = sweep.Measured.Count > 1;
        bool hasFiles = sweep.Measured.Any(scenario => scenario.Content is null);
        Direction[] directions = [.. sweep.Measured.SelectMany(scenario => scenario.Directions).Distinct().Order()];
        Column Figure(string title, Direction direction, string unit) =>
            Column.Number(title) with { Direction = Names.Of(direction), Unit = unit };
        Column[] columns =
        [
            new("Cipher") { Filter = "cipher" },
            new("Provider") { Filter = "provider" },
            (hasFiles ? Column.Prose("Input") : Column.Number("Size")) with { Filter = "size", Unit = "bytes" },
            .. hasKinds ? [new(sweep.Runs.Count > 1 ? "Kind and machine" : "Kind") { Filter = "kind" }] : Array.Empty<Column>(),
            .. directions.Select(direction => Figure(Cells.Verb(direction), direction, "ns")),
            .. directions.Select(direction => Figure($"Allocated to {Names.Of(direction)}", direction, "bytes")),
            Column.Number("Expansion") with { Unit = "bytes" },
        ];
        IEnumerable<Cell[]> rows =
            from scenario in sweep.Measured
            from input in scenario.Inputs
            from contender in scenario.Contenders
            let results = directions.Select(direction => scenario.Find(contender, input, direction)).ToList()
            let any = results.Find(result => result is not null)
            where any is not null
            orderby input.Bytes descending
            select (Cell[])
            [
                new(contender.Title) { Detail = $"({Standings.Label(Standings.Of(any))})" },
                new(contender.Provider) { Detail = contender.ProviderCaveat is { } caveat ? $"({caveat})" : null },
                new(input.Label, input.Bytes),
                .. hasKinds ? [scenario.Name] : Array.Empty<Cell>(),
                .. results.Select(Cells.BriefTime),
                .. results.Select(result => Cells.Bytes(result?.AllocatedBytes)),
                Cells.Expansion(any),
            ];
        string note = $"{Cells.TimeNote} ± is the wider side of the 95% interval. Allocation is managed memory per operation. "
            + "A block cipher named without a mode is in CBC.";
        string caption = hasKinds ? Caption : $"{Caption} ({sweep.Measured[0].Name})";
        return [new Table("results", caption, columns, [.. rows]) { Sortable = true, Note = note }];
    }

    /// <summary>Gives the same figures with a column for each size, which fits a terminal.</summary>
    public static Table Compact(Scenario scenario, bool everyProvider)
    {
        IReadOnlyList<Contender> contenders =
            everyProvider || scenario.Finishers.Count <= MostContendersInBrief ? scenario.Finishers : scenario.OnePerCipher;
        IEnumerable<Column> sizes =
            scenario.ShownInputs.Select(input => Column.Number(PlainText.Abridge(input.Label, LongestTitle)));
        return new Table(
            "results",
            $"{scenario.Name}: time, allocated memory and expansion",
            ["Cipher", "", .. sizes],
            [.. contenders.SelectMany(contender => RowsOf(scenario, contender))])
        {
            Note = Words.Sentences(
                Cells.TimeNote,
                "alloc. is the larger direction's managed memory, and added is the expansion.",
                contenders.Count < scenario.Finishers.Count ? "Each cipher shows one provider." : null),
        };
    }

    private static IEnumerable<Cell[]> RowsOf(Scenario scenario, Contender contender)
    {
        CaseResult?[] Both(Input input) =>
            [.. scenario.Directions.Select(direction => scenario.Find(contender, input, direction))];
        Cell[] Row(string figure, Func<Input, Cell> cellOf) =>
            [new(figure, Tone: Tone.Muted), .. scenario.ShownInputs.Select(input => cellOf(input) with { Detail = null })];

        Cell[][] figures =
        [
            .. scenario.Directions.Select(direction =>
                Row(Names.Of(direction), input => Cells.BriefTime(scenario.Find(contender, input, direction)))),
            Row("alloc.", input => Cells.Bytes(Both(input).Max(result => result?.AllocatedBytes))),
            Row("added", input => Cells.Expansion(Both(input).FirstOrDefault(result => result is not null))),
        ];
        Cell standing = Standings.CellOf(Standings.Of(scenario.CasesOf(contender).First()));
        Cell[] names = [contender.Title, $"  {contender.Provider}", standing with { Text = $"  {standing.Text}" }, ""];
        return figures.Zip(names, (row, name) => (Cell[])[name, .. row]);
    }
}
