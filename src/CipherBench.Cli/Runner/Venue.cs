using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Runner.KeySearching;
using CipherBench.Cli.Runner.Recording;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Runner;

/// <summary>What every stage of a plan works with: its workers, its scratch files, its keys and its ledger.</summary>
internal sealed class Venue(Plan plan, IWorkerLauncher launcher, Ledger ledger, InputWatch inputs, CancellationToken cancellation)
    : IDisposable
{
    /// <summary>Covers start-up and warm-up, which the budget leaves out.</summary>
    private static readonly TimeSpan Allowance = TimeSpan.FromSeconds(20);

    private readonly Dictionary<CipherChoice, byte[]> _keys = [];

    public Plan Plan => plan;

    public IWorkerLauncher Launcher => launcher;

    public Ledger Ledger => ledger;

    public Workspace Workspace { get; } = new();

    public CancellationToken Cancellation => cancellation;

    public IWorker Start(WorkerSetting setting) =>
        launcher.Start(setting, Workspace.Root, (3 * plan.Budget) + Allowance, cancellation);

    /// <summary>Makes a case's job, and with it the input and the key if they are new.</summary>
    public Job JobFor(BenchmarkCase planned) => new()
    {
        Algorithm = planned.Cipher.Algorithm.Name,
        Provider = planned.Provider,
        Key = _keys.TryGetValue(planned.Cipher, out byte[]? key)
            ? key
            : _keys[planned.Cipher] = planned.Cipher.Algorithm.GenerateKey(planned.Cipher.KeyBits),
        Direction = planned.Direction,
        Conditions = planned.Conditions,
        Plaintext = Workspace.PathOf(planned.Input, cancellation),
        Ciphertext = Workspace.NewPath(),
        Scratch = Workspace.NewPath(),
        SetsKey = planned.SetsKey,
    };

    /// <summary>Does untimed work on all processors, the first items first.</summary>
    public void InParallel<T>(IEnumerable<T> items, Action<T> work)
    {
        T[] all = [.. items];
        AllCores.For(all.Length, index => work(all[index]), cancellation);
    }

    /// <summary>Takes a case's number away, whatever its earlier rounds gave.</summary>
    public void Fail(BenchmarkCase planned, string reason) => ledger.Note(
        planned,
        CaseStatus.Failed,
        inputs.HasChanged(planned.Input) ? "The input changed during the run. Run again on a copy that stays as it is." : reason);

    public void FailIfChanged(IEnumerable<BenchmarkCase> cases)
    {
        foreach (IGrouping<BenchmarkInput, BenchmarkCase> input in cases.Where(ledger.IsOpen).GroupBy(planned => planned.Input))
        {
            if (inputs.HasChanged(input.Key))
            {
                input.ToList().ForEach(planned => Fail(planned, "The input changed during the run."));
            }
        }
    }

    public void Dispose() => Workspace.Dispose();
}
