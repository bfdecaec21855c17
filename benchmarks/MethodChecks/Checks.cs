using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Filters;
using BenchmarkDotNet.Loggers;
using BenchmarkDotNet.Running;
using CipherBench.Cli.Commands.Compare;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using MathNet.Numerics.Statistics;

namespace CipherBench.Benchmarks.MethodChecks;

/// <summary>The timed checks on the sweep's method, which check-method.sh starts. Each prints what it measured.</summary>
internal sealed class Checks(Tool tool)
{
    public const string Argument = "--check-method";

    private const string InMemory = "--io memory --direction encrypt";
    private const string Sixteen = $"{InMemory} -s 1KB,1MB -a aes,blowfish,twofish,chacha20 -p dotnet,bouncycastle,tuned";

    public int Run(string[] chosen)
    {
        (string Name, Action Check)[] checks =
        [
            ("steady", () => Steadiness("steady")),
            ("busy", () => WhileBusy(() => Steadiness("busy"))),
            ("spin", Spinners),
            ("slowdown", Slowdown),
            ("baseline", Baseline),
            ("bare", Bare),
            ("agreement", Agreement),
        ];
        foreach (string name in chosen.Length > 0 ? chosen : checks.Select(check => check.Name))
        {
            Console.WriteLine($"== {name}");
            checks.Single(check => check.Name == Names.Find(name, checks.Select(known => known.Name), "check")).Check();
        }

        Console.WriteLine($"The runs are in {tool.Folder}.");
        return 0;
    }

    private static void WhileBusy(Action work)
    {
        using var stop = new CancellationTokenSource();
        Thread[] loops = [.. Enumerable.Range(0, 2).Select(_ => new Thread(() => Spin(stop.Token)) { IsBackground = true })];
        Array.ForEach(loops, loop => loop.Start());
        work();
        stop.Cancel();
        Array.ForEach(loops, loop => loop.Join());

        static void Spin(CancellationToken token)
        {
            while (!token.IsCancellationRequested)
            {
            }
        }
    }

    private static void Gate(IEnumerable<(Sweep Before, Sweep After)> pairs, double threshold, string what)
    {
        Headline[] headlines =
            [.. pairs.Select(pair => RunComparison.Of(pair.Before.Results, pair.After.Results, new(threshold)).Headline)];
        Console.WriteLine(
            $"compare at {threshold:P0}, {what}: failed {headlines.Count(one => one == Headline.Failed)} of {headlines.Length}; "
            + $"couldn't tell in {headlines.Count(one => one == Headline.CouldNotTell)}");
    }

    private static IEnumerable<(Sweep, Sweep)> OrderedPairs(Sweep[] runs) =>
        from before in runs from after in runs where before != after select (before, after);

    private static void Movement(Sweep[] runs)
    {
        CaseResult[][] byCase =
        [
            .. runs.SelectMany(run => run.Results.Cases).Where(result => result.Status == CaseStatus.Ok)
                .GroupBy(result => result.Key, (_, results) => results.ToArray()).Where(results => results.Length == runs.Length),
        ];

        // A case's time relative to the mean of its run is what any ratio with it depends on.
        double[] means = [.. runs.Select((_, run) => byCase.Average(results => Math.Log(results[run].MedianNs!.Value)))];
        double[] spreads =
            [.. byCase.Select(results =>
                results.Select((result, run) => Math.Log(result.MedianNs!.Value) - means[run]).StandardDeviation())];
        bool[] holds =
        [
            .. from first in byCase.Index()
               from second in byCase.Skip(first.Index + 1)
               where first.Item[0].Input == second[0].Input
               let ratios = first.Item.Zip(second, (one, other) => one.Samples.Over(other.Samples)).ToArray()
               let median = ratios.Select(ratio => ratio.Value).Median()
               from ratio in ratios
               select ratio.Low <= median && median <= ratio.High,
        ];
        Console.WriteLine(
            $"{runs.Length} runs of {byCase.Length} cases, {string.Join(", ", runs.Select(run => $"{run.Seconds:0}"))} s: "
            + $"ratios moved by {spreads.Median():P1} (median) and {spreads.Max():P1} (worst); "
            + $"{holds.Average(held => held ? 1.0 : 0):P0} of {holds.Length} intervals held the runs' median");
        Gate(OrderedPairs(runs), 0.1, "unchanged");
    }

    private void Steadiness(string name) =>
        Movement([.. Enumerable.Range(1, 6).Select(run => tool.Sweep($"{name}-{run}", Sixteen))]);

    private void Spinners()
    {
        void Read(string name)
        {
            IReadOnlyList<CaseResult> cases =
                tool.Sweep(name, $"{InMemory} -s 64 -a spin-200us,spin-208us --assembly", tool.TestCiphers()).Results.Cases;
            Estimate ratio = cases[1].Samples.Over(cases[0].Samples);
            Console.WriteLine(
                $"{name}: 200 and 208 µs read as {cases[0].MedianNs / 1000:0.0} and {cases[1].MedianNs / 1000:0.0}; "
                + $"ratio {ratio.Value:0.000} ({ratio.Low:0.000}-{ratio.High:0.000})");
        }

        Read("spin-idle");
        WhileBusy(() => Read("spin-busy"));
    }

    private void Slowdown()
    {
        Sweep Run(int number, double slowdown) =>
            tool.Sweep($"slowdown-{slowdown * 100:0}-{number}", $"{Sixteen},slowable --assembly", tool.TestCiphers(slowdown));
        (Sweep Usual, Sweep Slowed)[] runs = [.. Enumerable.Range(1, 3).Select(number => (Run(number, 0), Run(number, 0.1)))];
        Shift[] verdicts =
        [
            .. from before in runs
               from after in runs
               from row in RunComparison.Of(before.Usual.Results, after.Slowed.Results, new(0.05)).Cases
               where row.Subject is CaseResult { Provider: "slowable", PlaintextBytes: ByteSize.MB }
               select row.Time!.Verdict,
        ];
        Console.WriteLine(
            $"one case 10% slower, at 5%: caught {verdicts.Count(verdict => verdict == Shift.Slower)} of {verdicts.Length}");
        Gate(OrderedPairs([.. runs.Select(pair => pair.Usual)]), 0.05, "unchanged");
    }

    private void Baseline()
    {
        foreach ((double slowdown, int runs) in new[] { (0.03, 10), (0.0, 3) })
        {
            int failed = Enumerable.Range(1, runs).Count(number => tool.Sweep(
                $"baseline-{slowdown * 100:0}-{number}",
                $"{InMemory} -s 64KB -a blowfish --threshold 2% --assembly",
                tool.TestCiphers(slowdown),
                "--baseline",
                tool.TestCiphers()).ExitCode == 1);
            Console.WriteLine($"--baseline at 2%, {slowdown:P0} slower: failed {failed} of {runs}");
        }
    }

    private void Bare()
    {
        Console.WriteLine($"--quick: {tool.Sweep("quick", "--quick").Seconds:0} s");
        Movement([.. Enumerable.Range(1, 2).Select(run => tool.Sweep($"bare-{run}", ""))]);
    }

    // The machine drifts while BenchmarkDotNet runs, so a sweep on either side stands for the sweep.
    private void Agreement()
    {
        foreach (string cipher in (string[])["aes-256", "blowfish-448", "chacha20-256"])
        {
            Sweep Run(string when) => tool.Sweep($"agreement-{cipher}-{when}", $"{InMemory} -s 1KB,1MB -a {cipher}");
            Sweep before = Run("before");
            IConfig config = ManualConfig.CreateEmpty().AddLogger(NullLogger.Instance).WithArtifactsPath(tool.Folder)
                .WithBuildTimeout(TimeSpan.FromMinutes(10))
                .AddFilter(new SimpleFilter(benchmark =>
                    SweepResults.CaseOf(benchmark) is { Direction: Direction.Encrypt } planned && planned.Cipher.Name == cipher));
            CaseResult[] independent = [.. BenchmarkRunner.Run<MemoryBenchmarks>(config).Reports.Select(SweepResults.Of)];
            Sweep after = Run("after");
            foreach (CaseResult result in independent)
            {
                double[] ours = [.. new[] { before, after }.Select(run =>
                    run.Results.Cases.Single(one => one.Key == result.Key).MedianNs!.Value)];
                Console.WriteLine(
                    $"{cipher} {result.Input}: BenchmarkDotNet {result.MedianNs:0} ns; sweep {ours[0]:0} before "
                    + $"and {ours[1]:0} after; ratio {ours.Average() / result.MedianNs:0.000}");
            }
        }
    }
}
