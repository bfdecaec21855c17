using System.Security.Cryptography;
using CipherBench.Cli.Inputs;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Runner.Client;
using CipherBench.Cli.Runner.Recording;

namespace CipherBench.Cli.Runner;

/// <summary>What every stage of a plan works with: its workers, its scratch files, its keys and its measurements.</summary>
internal sealed class RunContext(
    Plan plan, IWorkerLauncher launcher, Measurements measurements, InputWatch inputs, CancellationToken cancellation)
    : IDisposable
{
    /// <summary>Covers start-up and warm-up, which the budget leaves out.</summary>
    private static readonly TimeSpan Allowance = TimeSpan.FromSeconds(20);

    private readonly Dictionary<CipherChoice, byte[]> _keys = [];

    public Plan Plan => plan;

    public int CyclesInAMultiplication => launcher.CyclesInAMultiplication;

    public Measurements Measurements => measurements;

    public Workspace Workspace { get; } = new();

    public CancellationToken Cancellation => cancellation;

    /// <summary>Does some of a case's work, and gives why it failed, or null. A fault of the whole run is thrown.</summary>
    public static string? FailureOf(Action work)
    {
        try
        {
            work();
            return null;
        }
        catch (Exception cause) when (Workspace.IsOutOfSpace(cause))
        {
            throw Workspace.Full();
        }
        catch (Exception cause) when (SystemLimits.Explain(cause) is null
            && cause is CaseFailedException or CryptographicException or IOException or UnauthorizedAccessException)
        {
            return cause.Message;
        }
    }

    public IWorker Start(WorkerSetting setting) =>
        launcher.Start(setting, Workspace.Root, (3 * plan.Budget) + Allowance, cancellation);

    /// <summary>Makes a case's job, and with it the input and the key if they are new.</summary>
    public Job JobFor(BenchmarkCase planned)
    {
        if (!_keys.TryGetValue(planned.Cipher, out byte[]? key))
        {
            key = planned.Cipher.Algorithm.GenerateKey(planned.Cipher.KeyBits);
            _keys[planned.Cipher] = key;
        }

        string plaintext = Workspace.PathOf(planned.Input, cancellation);
        return new Job(planned, key, plaintext, Ciphertext: Workspace.NewPath(), Scratch: Workspace.NewPath());
    }

    /// <summary>Does untimed work on all processors, the first items first, as far as the memory allows.</summary>
    /// <param name="items">What to work on.</param>
    /// <param name="bytesOf">Gives the memory that the work on an item takes.</param>
    /// <param name="work">The work.</param>
    public void InParallel<T>(IEnumerable<T> items, Func<T, double> bytesOf, Action<T> work)
    {
        T[] all = [.. items];
        double room = PlanChecks.MemoryForWorkers;
        int fitting = all.Select(bytesOf).OrderDescending().TakeWhile(bytes => (room -= bytes) >= 0).Count();
        AllCores.For(all.Length, index => work(all[index]), cancellation, threads: Math.Clamp(fitting, 1, AllCores.Count));
    }

    /// <summary>Takes a case's number away, whatever its earlier rounds gave.</summary>
    public void Fail(BenchmarkCase planned, string reason) => measurements.Note(
        planned,
        CaseStatus.Failed,
        inputs.HasChanged(planned.Input) ? "The input changed during the run. Run again on a copy that stays as it is." : reason);

    public void FailIfChanged(IEnumerable<BenchmarkCase> cases)
    {
        IEnumerable<BenchmarkCase> changed = cases.Where(measurements.IsOpen)
            .GroupBy(planned => planned.Input)
            .Where(input => inputs.HasChanged(input.Key))
            .SelectMany(input => input);
        foreach (BenchmarkCase planned in changed)
        {
            Fail(planned, "The input changed during the run.");
        }
    }

    public void Dispose() => Workspace.Dispose();
}
