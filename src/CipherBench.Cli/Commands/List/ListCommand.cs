using System.CommandLine;
using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Common.Options;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Platform.Files;
using Spectre.Console;

namespace CipherBench.Cli.Commands.List;

/// <summary><c>list</c>: the algorithms, their providers and the libraries behind those.</summary>
internal sealed class ListCommand : ToolCommand
{
    private const int LongestEnumeration = 5;

    private readonly Option<bool> _json = new("--json") { Description = "Print JSON, for scripts." };
    private readonly CatalogOptions _catalog = new();

    public ListCommand()
        : base(
            "list",
            "Show the algorithms, key sizes, modes and providers on this machine.",
            "cipherbench list",
            "cipherbench list --json")
    {
        Add(_json);
        Array.ForEach(_catalog.All, Add);
    }

    public override ExitCode Run(ParseResult arguments, CancellationToken cancellation)
    {
        var listing = CatalogListing.Of(_catalog.Load(arguments));
        if (arguments.GetValue(_json))
        {
            Console.Out.Write(Json.Write(listing));
            return ExitCode.Done;
        }

        foreach (ListedAlgorithm algorithm in listing.Algorithms)
        {
            (string Label, string Text)[] rows =
            [
                ("Key bits", KeySizes(algorithm.KeyBits, algorithm.DefaultKeyBits)),
                ("Modes", string.Join(", ", algorithm.Modes.Select(mode => Describe(mode, algorithm)))),
                ("MACs", string.Join(", ", algorithm.Macs)),
                ("Providers", string.Join(", ", algorithm.Providers.Select(provider => Describe(provider, algorithm)))),
                ("Standing", StandingOf(algorithm)),
                ("Runs", algorithm.IsOptional ? "only when -a asks for it" : ""),
            ];
            Show($"{algorithm.Name}: {algorithm.Title}; {algorithm.Form}", rows.Where(row => row.Text.Length > 0));
        }

        Show("Providers", listing.Providers.Select(library => (library.Name, Describe(library, listing))));
        Terminal.Out.WriteLine("* marks a default. Choose with -a NAME[-BITS][-MODE][-MAC] and -p PROVIDER.");
        return ExitCode.Done;
    }

    private static void Show(string heading, IEnumerable<(string Label, string Text)> rows)
    {
        Grid grid = new Grid().AddColumn(new GridColumn().NoWrap().PadLeft(2).PadRight(2)).AddColumn();
        foreach ((string label, string text) in rows)
        {
            grid.AddRow(new Text(label), new Text(Terminal.Printable(text)));
        }

        Terminal.Out.MarkupLineInterpolated($"[bold]{Terminal.Printable(heading)}[/]");
        Terminal.Out.Write(grid);
        Terminal.Out.WriteLine();
    }

    private static string KeySizes(IReadOnlyList<int> sizes, int marked = 0)
    {
        string Mark(int bits) => bits == marked ? $"{bits}*" : $"{bits}";

        bool everyByte = sizes.Count > LongestEnumeration && sizes[^1] - sizes[0] == 8 * (sizes.Count - 1);
        string inner = sizes.Skip(1).SkipLast(1).Contains(marked) ? $"; {Mark(marked)}" : "";
        return everyByte
            ? $"{Mark(sizes[0])} to {Mark(sizes[^1])}, in steps of 8{inner}"
            : string.Join(", ", sizes.Select(Mark));
    }

    private static string Describe(ListedMode mode, ListedAlgorithm algorithm) =>
        mode.Name + (mode.IsDefault ? "*" : "")
        + (mode.Standing == algorithm.Standing ? "" : $" ({Standings.Label(mode.Standing)})");

    private static string Describe(ListedProvider provider, ListedAlgorithm algorithm) =>
        provider.Name + (provider.IsDefault ? "*" : "") + (
            provider.UnavailableReason is not null ? " (unavailable)"
            : provider.KeyBits.Count < algorithm.KeyBits.Count ? $" ({KeySizes(provider.KeyBits)} only)"
            : "");

    private static string Describe(ListedLibrary library, CatalogListing listing)
    {
        IEnumerable<string> obstacles = listing.Algorithms
            .SelectMany(algorithm => algorithm.Providers)
            .Where(provider => provider.Name == library.Name)
            .Select(provider => provider.UnavailableReason)
            .OfType<string>()
            .Distinct();
        return library.InstallHint is null
            ? string.Join('\n', [library.Version ?? "From your assembly; unreviewed", .. obstacles])
            : $"Not installed. {library.InstallHint}";
    }

    private static string StandingOf(ListedAlgorithm algorithm)
    {
        bool hasShortKeys = algorithm.Standing != StandingLevel.Insecure && algorithm.InsecureKeyBits.Count > 0;
        return $"{Standings.Label(algorithm.Standing)}. {algorithm.StandingReason}"
            + (hasShortKeys ? $" Keys of up to {algorithm.InsecureKeyBits[^1]} bits are insecure." : "");
    }
}
