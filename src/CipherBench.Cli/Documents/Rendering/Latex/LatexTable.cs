using System.Globalization;

namespace CipherBench.Cli.Documents.Rendering.Latex;

/// <summary>Writes a booktabs table to <c>\input</c>, which pdfLaTeX compiles whatever its text.</summary>
internal static class LatexTable
{
    private const int MostRowsOnAPage = 40;
    private const double MostPointsOnAPage = 420;
    private const int LongestText = 600;

    /// <summary>Writes a table that is labelled after its file: "tab:time" for "tables/time.tex".</summary>
    public static string Render(Table table, string path)
    {
        var layout = new LatexLayout(table);
        string columns = string.Join(' ', table.Columns.Select((column, at) =>
            layout.Wraps[at] ? string.Create(CultureInfo.InvariantCulture, $@"p{{{layout.ShareOfLine(at):0.000}\linewidth}}")
            : column.Alignment == Alignment.Right ? "r" : "l"));
        string small = Words.Sentences(table.Note, table.Setting);
        string described = small.Length == 0 ? table.Caption : $"{table.Caption.TrimEnd('.')}. {small}";
        string caption = $@"\caption{{{Fitted(described, 2)}}}\label{{tab:{Path.GetFileNameWithoutExtension(path)}}}";
        string[] head = [@"\toprule", Row(layout, table.Columns.Select(column => column.Title), isHead: true), @"\midrule"];
        IEnumerable<string> Body(IEnumerable<IReadOnlyList<Cell>> rows) =>
            rows.Select(row => Row(layout, row.Select(cell => cell.FullText), isHead: false)).Append(@"\bottomrule");

        // The starred form spans a page of two columns, and is the plain one on a page of one.
        string place = layout.FitsHalfALine ? "table" : "table*";
        string[] Float(IEnumerable<IReadOnlyList<Cell>> rows, int page) =>
        [
            $@"\begin{{{place}}}[htbp]", @"\centering",
            page == 0 ? caption : $@"\addtocounter{{table}}{{-1}}\caption{{{Fitted(table.Caption.TrimEnd('.'))} (continued)}}",
            layout.Commands, $@"\begin{{tabular}}{{{columns}}}", .. head, .. Body(rows), @"\end{tabular}", $@"\end{{{place}}}",
        ];
        string[] lines = table.Rows.Count <= MostRowsOnAPage
            ? [@"% Needs \usepackage{booktabs}", .. Pages(table, layout).SelectMany(Float)]
            :
            [
                @"% Needs \usepackage{booktabs,longtable}",
                $@"{{{layout.Commands}", $@"\begin{{longtable}}{{{columns}}}", caption + @" \\",
                .. head, @"\endfirsthead", .. head, @"\endhead", .. Body(table.Rows),
                @"\end{longtable}}",
            ];
        return string.Join('\n', lines) + "\n";
    }

    // A float that is taller than the page loses its last rows, and a longtable can't stand in a paper of two columns.
    private static List<List<IReadOnlyList<Cell>>> Pages(Table table, LatexLayout layout)
    {
        List<List<IReadOnlyList<Cell>>> pages = [[]];
        foreach (IReadOnlyList<Cell> row in table.Rows)
        {
            if (pages[^1].Count > 0 && pages[^1].Append(row).Sum(layout.PointsHigh) > MostPointsOnAPage)
            {
                pages.Add([]);
            }

            pages[^1].Add(row);
        }

        return pages;
    }

    // TeX stops at a box wider than about 5 metres, and a letter that it can't set takes eight places.
    private static string Abridged(string text, int lengths = 1) => PlainText.Abridge(
        PlainText.Clean(text), LatexText.Escape(text).Length > 3 * LongestText ? LongestText / 4 : lengths * LongestText);

    private static string Fitted(string text, int lengths = 1) => LatexText.Escape(Abridged(text, lengths));

    private static string Row(LatexLayout layout, IEnumerable<string> cells, bool isHead)
    {
        string row = string.Join(" & ", cells.Select((text, at) =>
            layout.Wraps[at] ? $@"\raggedright {Breakable(Abridged(text), layout.Widths[at])}"
            : isHead && LatexLayout.Lines(text, layout.Widths[at]) is [_, _, ..] lines
                ? $@"\shortstack[r]{{{string.Join(@"\\", lines.Select(line => Fitted(line)))}}}"
            : Fitted(text)));

        // A rule would read a bracket at the start of the next row as its option, and \raggedright takes \\ for itself.
        return (row.TrimStart().StartsWith('(') ? "{}" : "") + row + (layout.Wraps.Contains(true) ? @" \tabularnewline" : @" \\");
    }

    /// <summary>Lets a word that is wider than its column, such as a file's name, break anywhere.</summary>
    private static string Breakable(string text, double width) => string.Join(' ', text.Split(' ').Select(word =>
        LatexLayout.Breaks().Split(word).Max(LatexText.WidthOf) <= width + 0.01
            ? LatexText.Escape(word)
            : string.Join(@"\allowbreak{}", word.EnumerateRunes().Select(letter => LatexText.Escape(letter.ToString())))));
}
