using CipherBench.Cli.Documents.Rendering.Charts;
using CipherBench.Cli.Documents.Rendering.Latex;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Documents.Rendering;

/// <summary>
/// Writes a document as report.html and report.md, with charts/*.svg, tables/*.tex and images/*.png beside them.
/// </summary>
internal static class ReportWriter
{
    public const string HtmlName = "report.html";
    public const string MarkdownName = "report.md";

    private static readonly string[] AssetFolders = ["charts", "tables", "images"];

    public static string[] PageNames => [HtmlName, MarkdownName];

    /// <summary>Replaces any earlier report. Where a file of the user's has a name already, the report takes another.</summary>
    public static void Write(Document document, string folder, bool ownerOnly = false)
    {
        Directory.CreateDirectory(folder);
        RemoveEarlier(folder);
        var files = new AssetPaths(document, isTaken: name => Path.Exists(Path.Combine(folder, name)));
        foreach (Block block in document.Blocks)
        {
            foreach ((string name, byte[] content) in files.Of(block).Zip(AssetsOf(block, files)))
            {
                string path = Path.Combine(folder, name);
                Directory.CreateDirectory(Path.GetDirectoryName(path)!);
                AtomicFile.Write(path, content, ownerOnly);
            }
        }

        AtomicFile.Write(Path.Combine(folder, MarkdownName), MarkdownPage.Render(document, files), ownerOnly);
        AtomicFile.Write(Path.Combine(folder, HtmlName), HtmlPage.Render(document), ownerOnly);
    }

    /// <summary>Removes an earlier report and nothing else. A leftover chart would pass for a new one.</summary>
    public static void RemoveEarlier(string folder)
    {
        IEnumerable<string> assets = AssetFolders.Select(name => Path.Combine(folder, name))
            .Where(Directory.Exists)
            .SelectMany(Directory.GetFiles)
            .Where(Signature.IsOn);
        Array.ForEach([Path.Combine(folder, HtmlName), Path.Combine(folder, MarkdownName), .. assets], File.Delete);
    }

    private static IEnumerable<byte[]> AssetsOf(Block block, AssetPaths files) => block switch
    {
        Table table => [Signature.OnLatex(LatexTable.Render(table, files.Of(table)[0]))],
        Figure figure => new FigureSvg(figure).AsFiles().Select(Signature.OnSvg),
        Gallery gallery => gallery.Pictures.Select(picture => Signature.OnPng(picture.Png)),
        _ => [],
    };
}
