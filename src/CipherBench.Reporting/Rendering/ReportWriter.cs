using System.Text;
using System.Text.RegularExpressions;
using CipherBench.Common;
using CipherBench.Reporting.Documents;
using CipherBench.Reporting.Rendering.Charts;

namespace CipherBench.Reporting.Rendering;

/// <summary>
/// Writes a document as report.html and report.md, with charts/*.svg, tables/*.tex and images/*.png beside them.
/// </summary>
internal static partial class ReportWriter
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
        RemoveEarlier(folder);
        var files = new AssetPaths(document);
        foreach (Block block in document.Blocks)
        {
            foreach ((string name, byte[] content) in files.Of(block).Zip(AssetsOf(block, files)))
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

    /// <summary>Removes an earlier report and nothing else. A leftover chart would pass for a new one.</summary>
    public static void RemoveEarlier(string folder)
    {
        RemoveSigned(Path.Combine(folder, "charts"), "*.svg", SvgStart);
        RemoveSigned(Path.Combine(folder, "tables"), "*.tex", LatexStart);

        // A picture has no first line to sign, so the page that showed it says which are ours.
        string page = Path.Combine(folder, MarkdownName);
        IEnumerable<string> pictures = File.Exists(page)
            ? PictureLinks().Matches(File.ReadAllText(page)).Select(link => link.Groups[1].Value)
            : [];
        foreach (string path in pictures.Concat([HtmlName, MarkdownName]).Select(name => Path.Combine(folder, name)))
        {
            if (File.Exists(path))
            {
                File.Delete(path);
            }
        }
    }

    [GeneratedRegex(@"\| !\[[^|]*\]\((images/[a-z0-9-]+\.png)\)")]
    private static partial Regex PictureLinks();

    private static void RemoveSigned(string folder, string pattern, string start)
    {
        string[] files = Directory.Exists(folder) ? Directory.GetFiles(folder, pattern) : [];
        foreach (string path in files.Where(path => File.ReadLines(path).FirstOrDefault() + "\n" == start))
        {
            File.Delete(path);
        }
    }

    private static IEnumerable<byte[]> AssetsOf(Block block, AssetPaths files) => block switch
    {
        Table table =>
            [Encoding.UTF8.GetBytes(LatexStart + LatexTable.Render(table, files.Of(table)[0]))],
        Figure figure => new FigureSvg(figure).AsFiles().Select(svg => Encoding.UTF8.GetBytes(SvgStart + svg)),
        Gallery gallery => gallery.Pictures.Select(picture => picture.Png),
        _ => [],
    };
}
