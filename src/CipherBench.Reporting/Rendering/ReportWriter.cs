using System.Text;
using CipherBench.Common;
using CipherBench.Reporting.Documents;
using CipherBench.Reporting.Rendering.Charts;

namespace CipherBench.Reporting.Rendering;

/// <summary>
/// Writes a document as report.html and report.md, with charts/*.svg, tables/*.tex and images/*.png beside them.
/// </summary>
internal static class ReportWriter
{
    public const string HtmlName = "report.html";
    public const string MarkdownName = "report.md";

    /// <summary>
    /// The first line of every chart and table, by which an earlier report's are told from the user's own files.
    /// </summary>
    private const string Signature = "Written by CipherBench, and replaced when the report is.";
    private const string SvgStart = $"<!-- {Signature} -->\n";
    private const string LatexStart = $"% {Signature}\n";

    public static void Write(Document document, string folder)
    {
        RemoveEarlier(Path.Combine(folder, "charts"), "*.svg", SvgStart);
        RemoveEarlier(Path.Combine(folder, "tables"), "*.tex", LatexStart);
        var files = new AssetPaths(document);
        foreach (Block block in document.Blocks)
        {
            foreach ((string name, byte[] content) in files.Of(block).Zip(AssetsOf(block)))
            {
                string path = Path.Combine(folder, name);
                Directory.CreateDirectory(Path.GetDirectoryName(path)!);
                AtomicFile.Write(path, content);
            }
        }

        Directory.CreateDirectory(folder);
        AtomicFile.Write(Path.Combine(folder, MarkdownName), MarkdownPage.Render(document, files));
        AtomicFile.Write(Path.Combine(folder, HtmlName), HtmlPage.Render(document));
    }

    // A chart left over from other results would pass for one of these.
    private static void RemoveEarlier(string folder, string pattern, string start)
    {
        string[] files = Directory.Exists(folder) ? Directory.GetFiles(folder, pattern) : [];
        foreach (string path in files.Where(path => File.ReadLines(path).FirstOrDefault() + "\n" == start))
        {
            File.Delete(path);
        }
    }

    private static IEnumerable<byte[]> AssetsOf(Block block) => block switch
    {
        Table table => [Encoding.UTF8.GetBytes(LatexStart + LatexTable.Render(table))],
        Figure figure => new FigureSvg(figure).AsFiles().Select(svg => Encoding.UTF8.GetBytes(SvgStart + svg)),
        Gallery gallery => gallery.Pictures.Select(picture => picture.Png),
        _ => [],
    };
}
