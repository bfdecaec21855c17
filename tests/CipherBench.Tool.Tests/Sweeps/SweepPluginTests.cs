using System.Diagnostics;
using CipherBench.Cli.Model.Results;
using CipherBench.Tool.Tests.Documents;

namespace CipherBench.Tool.Tests.Sweeps;

[Trait("Speed", "Slow")]
public sealed class SweepPluginTests : IDisposable
{
    private readonly SweepRun _run = new();

    public void Dispose() => _run.Dispose();

    [Fact]
    public async Task A_provider_must_be_the_algorithm_and_is_unreviewed_even_then()
    {
        ProcessStartInfo start = _run.Describe(
            "sweep -a aes-gcm -p flipping,gullible,honest,bouncycastle -s 4KB --rounds 1", "--assembly", SweepRun.TestCiphers);
        start.Environment["CIPHERBENCH_TEST_IMPOSTORS"] = "1";

        string output = (await start.RunAsync()).Expect(1).Output.Unwrapped();

        Dictionary<string, CaseResult> cases =
            _run.Results.Cases.DistinctBy(result => result.Provider).ToDictionary(result => result.Provider);
        Assert.Contains("the known answer from", cases["flipping"].Reason);
        Assert.Contains("wrong tag", cases["gullible"].Reason);
        Assert.Equal((CaseStatus.Ok, "unreviewed"), (cases["honest"].Status, cases["honest"].ProviderCaveat));
        Assert.Matches("4 KB files.{1,9}AES-GCM-256 from bouncycastle", output);
        Assert.Contains("2 cases of AES-GCM-256 from gullible", output);
        Assert.Contains(
            "AES-GCM-256 (honest, unreviewed)", File.ReadAllText(_run.Folder.PathOf("out", "report.md")).Replace("\\", ""));
    }

    // The slowable cipher reads its extra work from a file beside its assembly, which stands in for a changed build.
    [Theory]
    [InlineData("0", "20", 1, "Failed: ")]
    [InlineData("20", "0", 0, "faster")]
    public async Task Two_builds_take_turns_and_the_run_exits_as_the_gate_does(
        string before, string after, int exitCode, string words)
    {
        string Build(string name, string slowdown)
        {
            _run.Folder.Write($"{name}/slowdown.txt", slowdown);
            return _run.Folder.Write($"{name}/CipherBench.TestCiphers.dll", File.ReadAllBytes(SweepRun.TestCiphers));
        }

        ProcessResult sweep = await _run.Describe(
            "sweep -a blowfish -s 16KB --io memory --direction encrypt --threshold 300% --rounds 4",
            "--assembly", Build("new", after), "--baseline", Build("old", before)).RunAsync();

        Assert.Contains(words, sweep.Expect(exitCode).Output);
        Assert.Equal("slowable", Assert.Single(_run.Results.Cases).Provider);
        (await ToolProcess.RunAsync(_run.Folder, "compare", "out/baseline-results.json", "out", "--threshold", "300%"))
            .Expect(exitCode);
    }
}
