using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Common.Saved;

/// <summary>What the study part of loaded results must satisfy, so that its report needs no checks of its own.</summary>
internal static class StudyRules
{
    /// <summary>Gives the first fault, or null.</summary>
    public static string? FaultIn(RunResults results)
    {
        IEnumerable<TableResult> tables = results.Studies.SelectMany(study => study.Tables);
        ComparisonResult[] comparisons =
        [
            .. results.Claims.SelectMany(
                claim => claim.Comparisons.Concat(claim.FollowUps.SelectMany(followUp => followUp.Comparisons))),
            .. results.Claims.SelectMany(claim => claim.AsPublished?.Comparisons ?? []),
            .. results.Claims.SelectMany(claim => new[] { claim.Deciding, claim.AsPublished?.Deciding })
                .OfType<ComparisonResult>(),
        ];
        IEnumerable<CellResult> cells = tables.SelectMany(table => table.Rows).SelectMany(row => row.Cells);
        double?[] figures =
        [
            .. comparisons.SelectMany(one => new[] { one.Least, one.Most, one.Ratio?.Value, one.Ratio?.Low, one.Ratio?.High }),
            .. cells.SelectMany(cell => new[] { cell.Published, cell.Measured, cell.AsPublished }),
            .. results.Claims.SelectMany(
                claim => new[] { claim.Implication?.PublishedMegabytesPerSecond, claim.Implication?.SlowestMegabytesPerSecond }),
            .. results.KeySearches.Select(search => search.Result.KeysPerSecond.Value),
        ];

        if (tables.Any(table => table.Rows.Any(row => row.Cells.Count != table.Columns.Count)))
        {
            return "a study's table has a row without one cell per column";
        }

        if (!comparisons.All(part => Enum.IsDefined(part.Measure)))
        {
            return "a claim's measure has a wrong value";
        }

        return figures.Any(figure => figure < 0) ? "a study's figure is negative" : null;
    }
}
