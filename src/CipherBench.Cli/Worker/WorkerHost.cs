using System.Globalization;
using System.Text;
using CipherBench.Cli.Providers;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Worker;

/// <summary>The worker's side: answer one request after another, until the parent stops it.</summary>
internal sealed class WorkerHost(string[] assemblies)
{
    /// <summary>
    /// Starts a worker's arguments, before the parent's id, the scratch folder and the plug-ins. It isn't part of the
    /// command-line contract.
    /// </summary>
    public const string Argument = "--internal-worker";

    private readonly List<LiveCase> _cases = [];
    private CipherCatalog? _catalog;

    // Opened before any case runs, so that the cycle counter follows the threads that a case starts.
    private SliceMeter Meter => field ??= new SliceMeter();

    public static int Run(string[] arguments)
    {
        var watch = new ParentWatch(int.Parse(arguments[1], CultureInfo.InvariantCulture), workspace: arguments[2]);
        var host = new WorkerHost(arguments[3..]);
        using var input = new StreamReader(Console.OpenStandardInput());
        using Stream output = Console.OpenStandardOutput();
        while (input.ReadLine() is { } line)
        {
            output.Write(Encoding.UTF8.GetBytes(WorkerProtocol.WriteReply(host.Answer(WorkerProtocol.ReadRequest(line)))));
        }

        watch.Leave();
        return 1;
    }

    public WorkerReply Answer(WorkerRequest request)
    {
        try
        {
            return Do(request);
        }
        catch (Exception failure)
        {
            Exception cause = failure.GetBaseException();
            return new WorkerReply { Failure = cause.Message, IsOutOfSpace = Workspace.IsOutOfSpace(cause) };
        }
    }

    private WorkerReply Do(WorkerRequest request)
    {
        switch (request.Do)
        {
            case WorkerStep.Probe:
                return new WorkerReply { Projection = Preparation.Probe(CipherOf(request.Job!), request.Job!, request.Ns / 1e9) };
            case WorkerStep.Prove:
                Preparation.Prove(CipherOf(request.Job!), request.Job!);
                long written = new FileInfo(request.Job!.Ciphertext).Length;
                return new WorkerReply { PeakBytes = PeakMemory.Read(), CiphertextBytes = written };
            case WorkerStep.Load:
                _cases.Add(new LiveCase(CipherOf(request.Job!), request.Job!, Meter));
                break;
            case WorkerStep.Warm:
                WarmUp.Run(_cases);
                break;
            case WorkerStep.Time:
                LiveCase timed = _cases[request.Case];
                Slice slice = timed.Time(request.Ns, request.Processor);
                return new WorkerReply { Slice = slice, PeakBytes = timed.IsWarm ? null : PeakMemory.Read() };
            default:
                _cases[request.Case].Check();
                break;
        }

        return new WorkerReply();
    }

    private KeyedCipher CipherOf(Job job) =>
        new((_catalog ??= ToolCatalog.LoadFor(job.Provider, assemblies))[job.Algorithm], job.Provider, job.Key, job.Conditions);
}
