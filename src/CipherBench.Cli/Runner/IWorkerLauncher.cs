using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;

namespace CipherBench.Cli.Runner;

/// <summary>What a worker process is fixed to. Cases that agree in this share a worker.</summary>
internal sealed record WorkerSetting(CipherChoice Cipher, string Provider, HardwareAes HardwareAes, bool IsBaseline)
{
    /// <summary>Gets whether it times one first call, with the runtime as an app would have it.</summary>
    public bool IsCold { get; init; }

    public static WorkerSetting Of(BenchmarkCase planned) =>
        new(planned.Cipher, planned.Provider, planned.Conditions.Get(Condition.HardwareAes), planned.IsBaseline);
}

/// <summary>A live worker. Disposing of it stops it.</summary>
internal interface IWorker : IDisposable
{
    /// <summary>Gets whether the run was suspended, or the machine slept, while the worker lived.</summary>
    bool WasSuspended { get; }

    /// <summary>A worker that has died or overrun answers with a failure. Only cancellation and a full disk throw.</summary>
    WorkerReply Ask(WorkerRequest request);
}

/// <summary>All that the scheduler needs of the real machine, so that tests can stand in for it.</summary>
internal interface IWorkerLauncher
{
    /// <param name="setting">What it is for.</param>
    /// <param name="workspace">The run's scratch folder, which a worker removes if its parent dies.</param>
    /// <param name="deadline">How long one answer may take.</param>
    /// <param name="cancellation">Stops the worker.</param>
    IWorker Start(WorkerSetting setting, string workspace, TimeSpan deadline, CancellationToken cancellation);

    Slice TimeYardstick(int processor);
}
