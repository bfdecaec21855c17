using System.Text.RegularExpressions;

namespace CipherBench.Tool.Tests.Encryption;

/// <summary>Watches the tool's system calls, since nothing else short of a power cut shows a flush.</summary>
[Trait("Speed", "Slow")]
public sealed partial class FlushTests : FileCommandTest
{
    private const string Trace = "strace -f --seccomp-bpf -y -o trace -e trace=fsync,/^rename,/^link";

    public FlushTests()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Only Linux has strace.");
        Prerequisites.Program("strace");
        Directory.CreateDirectory(Folder.PathOf("to"));
    }

    [Theory]
    [InlineData("encrypt plain -o to/out --key-file key", "^temporary rename to$")]
    [InlineData("encrypt plain -o - --key-file key > out", "^out$")]
    [InlineData("keygen -a rsa -o to/pair", "^temporary( temporary rename to){2}$")]
    [InlineData("analyze file plain -o to/new/results", "^to new( temporary rename \\w+| results)+$")]
    public async Task A_file_is_flushed_before_its_rename_and_its_folder_after(string command, string steps)
    {
        (await Shell($"{Trace} cipherbench {command}").RunAsync()).Expect(0);

        IEnumerable<string> calls = Call().Matches(File.ReadAllText(Folder.PathOf("trace"))).Select(Describe);
        Assert.Matches(steps, string.Join(' ', calls));
    }

    [Fact]
    public async Task A_flush_that_fails_is_an_error_and_replaces_nothing()
    {
        const string Command = "cipherbench encrypt plain -o to/out --key-file key --force";
        Folder.Write("to/out", "old");

        (await Shell($"{Trace} -e inject=fsync:error=ENOSPC {Command}").RunAsync()).Expect(2);

        Assert.Equal("old", File.ReadAllText(Assert.Single(Directory.GetFiles(Folder.PathOf("to")))));
    }

    private static string Describe(Match call) => Path.GetFileName(call.Groups["flushed"].Value) switch
    {
        "" => "rename",
        ['.', ..] => "temporary",
        var name => name,
    };

    [GeneratedRegex(@"fsync\(\d+<(?<flushed>[^>]+)>|(rename|link)\w*\(")]
    private static partial Regex Call();
}
