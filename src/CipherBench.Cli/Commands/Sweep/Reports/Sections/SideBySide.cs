using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>Each case across machines and conditions. A row holds one cipher, so no two ciphers are ranked here.</summary>
internal static class SideBySide
{
    private const int MostColumns = 5;

    public static IEnumerable<Table> Of(SweepView sweep) =>
        from scenario in sweep.Measured
        let reference = ReferenceOf(sweep, scenario)
        where reference is not null
        group scenario by reference into alike
        from others in alike.Chunk(MostColumns)
        select Table(sweep, alike.Key, others);

    /// <summary>Finds an earlier scenario that shares a case: one under the same conditions, if there is any.</summary>
    private static Scenario? ReferenceOf(SweepView sweep, Scenario scenario) => sweep.Measured
        .TakeWhile(earlier => earlier != scenario)
        .OrderBy(earlier => earlier.Conditions != scenario.Conditions)
        .FirstOrDefault(earlier => scenario.Measured.Any(result => earlier.Match(result) is not null));

    private static Table Table(SweepView sweep, Scenario reference, Scenario[] others)
    {
        IEnumerable<Cell[]> rows =
            from result in reference.Measured
            where others.Any(other => other.Match(result) is not null)
            let contender = sweep.ContenderOf(result)!
            orderby sweep.Order[contender]
            select (Cell[])
            [
                contender.Name,
                new($"{Names.Of(result.Direction)} {Input.Of(result).Label}", result.PlaintextBytes),
                Cells.BriefTime(result),
                .. others.Select(other => Beside(other.Match(result), result)),
            ];
        Column[] columns = ["Cipher", "Case", .. others.Prepend(reference).Select(scenario => Column.Number(scenario.Name))];
        return new Table("side-by-side", $"Time, side by side with {reference.Name}", columns, [.. rows])
        {
            Sortable = true,
            Note = "A ratio is the speed relative to the first time in its row, with its 95% interval. "
                + "It compares typical times unless both are from an undisturbed core.",
        };
    }

    private static Cell Beside(CaseResult? result, CaseResult reference) => result is null
        ? Cell.Missing
        : Cells.BriefTime(result) with { Detail = Cells.AsFast(reference.Samples.Over(result.Samples)).FullText };
}
