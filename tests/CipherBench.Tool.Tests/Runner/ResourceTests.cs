using System.Diagnostics;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform.Processes;
using CipherBench.Cli.Runner;
using CipherBench.Cli.Runner.Recording;
using CipherBench.Tool.Tests.Sweeps;

namespace CipherBench.Tool.Tests.Runner;

/// <summary>What a run takes of the machine's memory, files and processes.</summary>
[Collection(nameof(ResourceTests))]
[CollectionDefinition(nameof(ResourceTests), DisableParallelization = true)]
public sealed class ResourceTests : IDisposable
{
    private readonly SweepRun _run = new();

    private static CancellationToken Token => TestContext.Current.CancellationToken;

    public void Dispose() => _run.Dispose();

    [Fact]
    public void Untimed_work_runs_side_by_side_only_as_far_as_the_memory_allows()
    {
        using var run = new RunContext(
            new Plan([]), new FakeWorkers(_ => 1), new Measurements("run", FakeWorkers.Machine), new InputWatch(), Token);
        int running = 0;

        run.InParallel(Enumerable.Range(0, 8), _ => 0.6 * PlanChecks.MemoryForWorkers, _ =>
        {
            Assert.Equal(1, Interlocked.Increment(ref running));
            Thread.Sleep(10);
            Interlocked.Decrement(ref running);
        });
    }

    [Fact]
    public void A_proof_that_holds_much_memory_has_one_process_at_a_time()
    {
        int mostLive = 0;
        FakeWorkers? workers = null;
        workers = new FakeWorkers(_ => 1e6)
        {
            Fault = (_, _) =>
            {
                mostLive = Math.Max(mostLive, workers!.Live);
                return null;
            },
        };

        workers.Run(FakeWorkers.PlanOf(4 * ByteSize.MB, "aes-gcm") with { Rounds = 1 });

        Assert.Equal(1, mostLive);
    }

    [Fact]
    public void A_worker_that_has_ended_leaves_no_pipe_open()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Open files are counted in /proc.");
        const int Workers = 30;
        List<LineProcess> ended = [];
        int before = Directory.GetFiles("/proc/self/fd").Length;

        while (ended.Count < Workers)
        {
            using var process = new LineProcess(new ProcessStartInfo("/bin/cat"), TimeSpan.FromSeconds(30), Token);
            Assert.Equal("echo", process.Ask("echo", line => line));
            ended.Add(process);
        }

        Assert.InRange(Directory.GetFiles("/proc/self/fd").Length - before, -Workers, Workers / 2);
        GC.KeepAlive(ended);
    }

    [Fact]
    [Trait("Speed", "Slow")]
    public async Task A_low_limit_on_open_files_is_named_as_the_cause()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "The limit is set with the shell's ulimit.");
        ProcessStartInfo start = _run.Describe("sweep -a aes,twofish,serpent,camellia --mode cbc,ctr,cfb,ofb -p bouncycastle -s 64");
        string[] command = ["-c", "ulimit -n 170; exec \"$0\" \"$@\"", start.FileName, .. start.ArgumentList];
        start.FileName = "/bin/sh";
        start.ArgumentList.Clear();
        foreach (string word in command)
        {
            start.ArgumentList.Add(word);
        }

        Assert.Contains("ulimit -n", (await start.RunAsync()).Expect(2).Error, StringComparison.Ordinal);
    }

    [Fact]
    [Trait("Speed", "Slow")]
    public async Task Callers_share_a_plug_ins_service_too_and_are_set_against_one_caller()
    {
        (await _run.Describe(
            "sweep -a blowfish -s 200 --direction encrypt --callers 3 --rounds 1", "--assembly", SweepRun.TestCiphers).RunAsync())
            .Expect(0);

        Assert.Equal(
            [("bouncycastle", 1), ("slowable", 1), ("bouncycastle", 3), ("slowable", 3)],
            _run.Results.Cases.Where(result => result.Provider is "bouncycastle" or "slowable")
                .Select(result => (result.Provider, result.Conditions.Get(Condition.Callers))));
        Assert.All(_run.Results.Cases.Where(result => result.Status == CaseStatus.Ok), result =>
        {
            Assert.Equal(1e9, result.OperationsPerSecond!.Value * result.MedianNs!.Value, 1.0);
            Assert.InRange(result.CallMedianNs!.Value, 1, result.CallP99Ns!.Value);
        });
    }
}
