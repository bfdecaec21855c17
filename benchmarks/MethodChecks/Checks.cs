using CipherBench.Cli.Model.Values;

namespace CipherBench.Benchmarks.MethodChecks;

/// <summary>The timed checks on the sweep's method, which check-method.sh starts. Each prints what it measured.</summary>
internal sealed class Checks(Tool tool)
{
    public const string Argument = "--check-method";

    public int Run(string[] chosen)
    {
        var steadiness = new SteadinessChecks(tool);
        var accuracy = new AccuracyChecks(tool);
        OrderedDictionary<string, Action> checks = new()
        {
            ["steady"] = () => steadiness.Unchanged("steady"),
            ["steady-busy"] = () => WhileBusy(() => steadiness.Unchanged("busy")),
            ["slowdown"] = () => steadiness.Slowed("slowdown"),
            ["slowdown-busy"] = () => WhileBusy(() => steadiness.Slowed("slowdown-busy")),
            ["costs"] = () => accuracy.KnownCosts("costs"),
            ["costs-busy"] = () => WhileBusy(() => accuracy.KnownCosts("costs-busy")),
            ["pieces"] = AccuracyChecks.Pieces,
            ["agreement"] = accuracy.Agreement,
            ["baseline"] = steadiness.Baseline,
            ["bare"] = steadiness.Bare,
        };
        foreach (string name in chosen.Length > 0 ? chosen : [.. checks.Keys])
        {
            Console.WriteLine($"== {name}");
            checks[Names.Find(name, checks.Keys, "check")]();
        }

        Console.WriteLine($"The runs are in {tool.Folder}.");
        return 0;
    }

    /// <summary>Does some work beside two endless loops.</summary>
    private static void WhileBusy(Action work)
    {
        using var stop = new CancellationTokenSource();
        Task[] loops = [StartLoop(stop.Token), StartLoop(stop.Token)];
        work();
        stop.Cancel();
        Task.WaitAll(loops);
    }

    private static Task StartLoop(CancellationToken stop) => Task.Factory.StartNew(
        () =>
        {
            while (!stop.IsCancellationRequested)
            {
            }
        },
        CancellationToken.None,
        TaskCreationOptions.LongRunning,
        TaskScheduler.Default);
}
