using System.Diagnostics;
using CipherBench.Cli;
using CipherBench.Cli.Inputs;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Tool.Tests.Inputs;

[Trait("Speed", "Slow")]
public sealed class UserInputsTests : IDisposable
{
    private readonly TempFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Fact]
    public void A_folder_without_files_is_refused() => Assert.Contains("holds no files", Refusal(_folder.Root));

    [Fact]
    public void Files_get_distinct_names_and_come_smallest_first()
    {
        string first = _folder.Write("a/data.bin", "three");
        _folder.Write("b/data.bin", "1");
        _folder.Write("b/deep/empty", "");
        _folder.Write("b/text-1KB", "longest");

        var inputs = UserInputs.Collect([first, _folder.PathOf("b"), first], sample: 4);

        Assert.Equal(
            [("deep/empty", 0L), ("/b/data.bin", 1), ("/a/data.bin", 5), ("./text-1KB", 7)],
            inputs.Files.Select(input => (input.Name.Replace(_folder.Root.Replace('\\', '/'), ""), input.Bytes)));
        Assert.Equal(inputs.Files, UserInputs.Collect([_folder.PathOf("b"), first]).Files);
        Assert.Null(inputs.SampledFrom);
    }

    [Fact]
    public void A_folder_past_the_limit_can_be_sampled()
    {
        Array.ForEach([.. Enumerable.Range(0, 1001)], size => _folder.Write($"{size}", new byte[size]));

        var sample = UserInputs.Collect([_folder.Root], sample: 5);

        Assert.Contains("--sample", Refusal(_folder.Root));
        Assert.Equal((5, new Population(1001, 500_500)), (sample.Files.Count, sample.SampledFrom));
        Assert.Equal(1001, sample.Files.Sum(input => input.StandsFor));
    }

    [Fact]
    public async Task A_pipe_is_passed_over_in_a_folder_and_refused_by_name()
    {
        _folder.Write("notes", "words");
        await ShellAsync("mkfifo pipe");

        Assert.Equal("notes", Assert.Single(UserInputs.Collect([_folder.Root]).Files).Name);
        Assert.Contains("is a pipe or a device", Refusal(_folder.PathOf("pipe")));
    }

    [Fact]
    public async Task A_name_that_is_not_UTF8_is_called_that()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Only Linux allows such a name.");
        await ShellAsync(@"touch ""$(printf 'caf\351')""");

        string message = Refusal(_folder.Root);
        await ShellAsync("rm caf*");

        Assert.Contains("isn't valid UTF-8", message);
    }

    private static string Refusal(string path) => Assert.Throws<InputException>(() => UserInputs.Collect([path])).Message;

    private async Task ShellAsync(string script)
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "This needs a Unix shell.");
        ProcessStartInfo shell = ChildProcess.Describe("/bin/sh", "-c", script);
        shell.WorkingDirectory = _folder.Root;
        (await shell.RunAsync()).Expect(0);
    }
}
