using System.Diagnostics;
using CipherBench.Cli.Platform.Processes;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Runner;

/// <summary>A worker that is this same program, and so takes the scheduler's requests as they are.</summary>
internal sealed class WorkerProcess(ProcessStartInfo start, TimeSpan deadline, CancellationToken cancellation) : IWorker
{
    private readonly LineProcess _process = new(start, deadline, cancellation) { MayStartOthers = false };

    public bool WasSuspended => _process.WasSuspended;

    public WorkerReply Ask(WorkerRequest request) => _process.Ask(WorkerProtocol.WriteRequest(request),
        WorkerProtocol.ReadReply) switch
    {
        null => new WorkerReply { Failure = _process.Death },
        { IsOutOfSpace: true } => throw Workspace.Full(),
        var reply => reply,
    };

    public void Dispose() => _process.Dispose();
}
