using System.Diagnostics;
using System.Text.RegularExpressions;

namespace CipherBench.Tests.Manual;

/// <summary>Every C# block in the README and the manual is a complete program that compiles and runs.</summary>
[Trait("Speed", "Slow")]
public sealed partial class ManualTests
{
    public static TheoryData<string, int> Blocks =>
    [
        .. from path in Directory.GetFiles(Repository.PathOf("docs"), "*.md", SearchOption.AllDirectories)
            .Concat([Repository.PathOf("README.md"), Repository.PathOf("src", "CipherBench", "README.md")])
           from block in BlocksIn(path)
           select (Path.GetRelativePath(Repository.PathOf(), path), block.Line),
    ];

    [Theory]
    [MemberData(nameof(Blocks))]
    public async Task The_example_runs(string page, int line)
    {
        using var folder = new TempFolder();
        string code = BlocksIn(Repository.PathOf(page)).Single(block => block.Line == line).Code;
        string output = (await RunAsync(code, folder)).Expect(0).Output;
        if (Path.GetFileName(page) == "files.md")
        {
            Assert.Equal("Three crates of pears", output);
        }
    }

    [Fact]
    public async Task The_plug_in_of_the_manual_round_trips()
    {
        const string Program = """
            CipherAlgorithm toy = new ToyPlugin().Extend(CipherCatalog.BuiltIn)["toy"];
            using CryptoService service = toy.CreateService(toy.GenerateKey());
            Console.OpenStandardOutput().Write(service.Decrypt(service.Encrypt("pears"u8)));
            """;
        using var folder = new TempFolder();
        string plugin = File.ReadAllText(Repository.PathOf("docs", "own-cipher.md")).Split("```csharp library")[1].Split("```")[0];
        string code = plugin.Insert(plugin.IndexOf("public sealed class", StringComparison.Ordinal), Program);

        Assert.Equal("pears", (await RunAsync(code, folder)).Expect(0).Output);
    }

    [Fact]
    public async Task An_example_that_fails_is_caught_and_its_files_stay_in_its_folder()
    {
        using var folder = new TempFolder();
        ProcessResult result = await RunAsync("""File.WriteAllText("note.txt", "x"); return 3;""", folder);
        Assert.Equal(3, result.ExitCode);
        Assert.True(File.Exists(folder.PathOf("note.txt")));
    }

    [Fact]
    public void An_example_that_does_not_compile_is_caught()
    {
        using var folder = new TempFolder();
        Exception? failure = Record.Exception(() => ExampleCompiler.Build("new CipherBench.NoSuchService();", folder.Root));
        Assert.Contains("NoSuchService", failure?.Message, StringComparison.Ordinal);
    }

    private static Task<ProcessResult> RunAsync(string code, TempFolder folder)
    {
        string host = Environment.GetEnvironmentVariable("DOTNET_HOST_PATH") ?? "dotnet";
        ProcessStartInfo start = ChildProcess.Describe(host, ExampleCompiler.Build(code, folder.PathOf("bin")));
        start.WorkingDirectory = start.Environment["TMPDIR"] = start.Environment["TMP"] = folder.Root;
        return start.RunAsync();
    }

    private static IEnumerable<(int Line, string Code)> BlocksIn(string path)
    {
        string text = File.ReadAllText(path).ReplaceLineEndings("\n");
        return Fence().Matches(text).Select(match => (text.AsSpan(0, match.Index).Count('\n') + 1, match.Groups[1].Value));
    }

    [GeneratedRegex(@"^ *```(?:csharp|cs|c#) *\n(.*?)^ *```", RegexOptions.Multiline | RegexOptions.Singleline)]
    private static partial Regex Fence();
}
