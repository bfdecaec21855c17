using System.Text.RegularExpressions;

namespace CipherBench.Tool.Tests;

public partial class LayeringTests
{
    [Fact]
    public void No_namespace_comes_to_import_itself()
    {
        ILookup<string, string> imports = (
            from path in Directory.EnumerateFiles(Repository.PathOf("src"), "*.cs", SearchOption.AllDirectories)
            let source = File.ReadAllText(path)
            from import in Imports().Matches(source)
            select (From: Namespace().Match(source).Groups[1].Value, To: import.Groups[1].Value))
            .ToLookup(edge => edge.From, edge => edge.To);

        Assert.True(imports.Count > 20);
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
