using System.Text.RegularExpressions;

namespace CipherBench.Tool.Tests;

public partial class LayeringTests
{
    private const string Tool = "CipherBench.Cli.";
    private const string Commands = Tool + "Commands.";
    private const string Common = Commands + "Common";

    private static readonly (string From, string To)[] Edges =
    [
        .. from path in Directory.EnumerateFiles(Repository.PathOf("src"), "*.cs", SearchOption.AllDirectories)
           let source = File.ReadAllText(path)
           from import in Imports().Matches(source)
           select (Namespace().Match(source).Groups[1].Value, import.Groups[1].Value),
    ];

    [Fact]
    public void Shared_folders_import_no_command_and_commands_import_only_each_others_top_level()
    {
        (string From, string To)[] intoCommands =
        [
            .. Edges.Where(edge => IsIn(Tool, edge.From) && IsIn(Commands, edge.To) && FolderOf(edge.From) != FolderOf(edge.To)),
        ];

        Assert.NotEmpty(intoCommands);
        Assert.All(intoCommands, edge =>
        {
            Assert.StartsWith(Commands, edge.From, StringComparison.Ordinal);
            Assert.True(FolderOf(edge.To) == Common || FolderOf(edge.To) == edge.To, $"{edge.From} imports {edge.To}.");
        });
    }

    [Fact]
    public void The_model_imports_no_other_folder()
    {
        string[] imported =
        [
            .. Edges.Where(edge => IsIn(Tool + "Model.", edge.From) && IsIn(Tool, edge.To)).Select(edge => FolderOf(edge.To)),
        ];

        Assert.Equal([Tool + "Model"], imported.Distinct());
    }

    [Fact]
    public void No_namespace_comes_to_import_itself() => AssertNoCycle(Edges);

    [Fact]
    public void No_folder_of_the_tool_comes_to_import_itself_through_its_subfolders() => AssertNoCycle(
        Edges.Where(edge => IsIn(Tool, edge.From) && IsIn(Tool, edge.To))
            .Select(edge => (From: FolderOf(edge.From), To: FolderOf(edge.To)))
            .Where(edge => edge.From != edge.To));

    private static bool IsIn(string folder, string name) => name.StartsWith(folder, StringComparison.Ordinal);

    /// <summary>Gives the tool's top folder for a namespace. Each command counts as one.</summary>
    private static string FolderOf(string name) => string.Join('.', name.Split('.').Take(IsIn(Commands, name) ? 4 : 3));

    private static void AssertNoCycle(IEnumerable<(string From, string To)> edges)
    {
        ILookup<string, string> imports = edges.ToLookup(edge => edge.From, edge => edge.To);

        Assert.True(imports.Count > 10);
        Assert.All(imports, start =>
        {
            HashSet<string> reached = [];
            for (var open = new Stack<string>(start); open.TryPop(out string? next);)
            {
                if (reached.Add(next))
                {
                    imports[next].ToList().ForEach(open.Push);
                }
            }

            Assert.DoesNotContain(start.Key, reached);
        });
    }

    [GeneratedRegex(@"^using (CipherBench[\w.]*);", RegexOptions.Multiline)]
    private static partial Regex Imports();

    [GeneratedRegex(@"^namespace ([\w.]+);", RegexOptions.Multiline)]
    private static partial Regex Namespace();
}
