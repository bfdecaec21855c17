using System.Text.RegularExpressions;

namespace CipherBench.Cli.Documents.Rendering;

/// <summary>Gives each table, chart and picture a path of its own that is safe on every system, whatever its name.</summary>
internal sealed partial class AssetPaths
{
    private const int LongestName = 80;

    private readonly Dictionary<Block, string[]> _paths = new(ReferenceEqualityComparer.Instance);
    private readonly HashSet<string> _taken = [];
    private readonly Predicate<string> _isTaken;

    public AssetPaths(Document document, Predicate<string>? isTaken = null)
    {
        _isTaken = isTaken ?? (_ => false);
        foreach (Block block in document.Blocks)
        {
            _paths[block] = block switch
            {
                Table table => [Claim("tables", table.Name, "tex")],
                Figure { Charts.Count: 1 } figure => [Claim("charts", figure.Name, "svg")],
                Figure figure => [.. figure.Charts.Select(chart => Claim("charts", Join(figure.Name, chart.Title), "svg"))],
                Gallery gallery =>
                    [.. gallery.Pictures.Select(picture => Claim("images", $"{gallery.Name}-{picture.Caption}", "png"))],
                _ => [],
            };
        }
    }

    public static string Slug(string name)
    {
        string slug = Unsafe().Replace(name.ToLowerInvariant(), "-");
        slug = slug[..Math.Min(slug.Length, LongestName)].Trim('-');
        return slug.Length > 0 ? slug : "item";
    }

    public static string PdfBeside(string path) => Path.ChangeExtension(path, "pdf");

    public IReadOnlyList<string> Of(Block block) => _paths[block];

    /// <summary>Joins two names without repeating a word: "time" and "Encryption time" give "time-encryption".</summary>
    private static string Join(string whole, string part) =>
        $"{whole}-{string.Join('-', Slug(part).Split('-').Except(Slug(whole).Split('-').Where(word => word.Length > 3)))}";

    [GeneratedRegex("[^a-z0-9]+")]
    private static partial Regex Unsafe();

    [GeneratedRegex(@"/(con|prn|aux|nul|com\d|lpt\d)\.")]
    private static partial Regex WindowsDevice();

    private bool IsTaken(string path) =>
        _isTaken(path) || (path.EndsWith(".svg", StringComparison.Ordinal) && _isTaken(PdfBeside(path)));

    private string Claim(string folder, string name, string extension)
    {
        string stem = $"{folder}/{Slug(name)}";
        string path = $"{stem}.{extension}";
        for (int copy = 2; WindowsDevice().IsMatch(path) || IsTaken(path) || !_taken.Add(path); copy++)
        {
            path = $"{stem}-{copy}.{extension}";
        }

        return path;
    }
}
