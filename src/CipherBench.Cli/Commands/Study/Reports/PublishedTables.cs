using System.Text.RegularExpressions;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Study.Reports;

/// <summary>Lays a paper's table out with this run's figures under each of its rows.</summary>
internal static partial class PublishedTables
{
    /// <summary>Unless <paramref name="inFull"/>, keeps only the columns that this run has figures for; null if none.</summary>
    public static Table? Beside(TableResult table, string study, bool inFull)
    {
        int[] columns = [.. Enumerable.Range(0, table.Columns.Count)
            .Where(column => inFull
                || table.Rows.Any(row => (row.Cells[column].Measured ?? row.Cells[column].AsPublished) is not null))];
        bool hasSetUps = table.Rows.SelectMany(row => row.Cells).Any(cell => cell.AsPublished is not null);
        IEnumerable<Cell[]> Lines(RowResult row)
        {
            bool isPublished = row.Cells.Any(cell => cell.Published is not null);
            if (isPublished)
            {
                Cell[] published = [.. columns.Select(column => Figure(row.Cells[column].Published, Tone.Muted))];
                yield return [row.Label, new("published", Tone: Tone.Muted), .. published];
            }

            Cell[] Ours(string source, Func<CellResult, double?> figure) =>
                [row.Label, source, .. columns.Select(column => Figure(figure(row.Cells[column]), Tone.Neutral))];
            if (hasSetUps)
            {
                yield return Ours("run as published", cell => cell.AsPublished);
            }

            yield return Ours(hasSetUps ? "best practice" : "this run", cell => cell.Measured);
        }

        // In a paper the table gets a number of its own, so the one that it was published under moves to the note.
        Match title = Numbered().Match(table.Title);
        return columns.Length == 0
            ? null
            : new Table(
                $"{study}-paper-{table.Title}",
                $"{Words.Capital(title.Success ? title.Groups["rest"].Value : table.Title)} ({table.Unit})",
                ["Case", "Source", .. columns.Select(column => Column.Number(table.Columns[column]))],
                [.. table.Rows.SelectMany(Lines)])
            {
                Note = title.Success ? $"The published figures are from the paper's {title.Groups["number"]}." : null,
            };
    }

    [GeneratedRegex(@"^(?<number>Tables? [^:]{1,20}): *(?<rest>.+)$", RegexOptions.IgnoreCase)]
    private static partial Regex Numbered();

    private static Cell Figure(double? value, Tone tone) =>
        value is { } figure ? new Cell(Numbers.Plain(figure), figure, tone) : Cell.Missing;
}
