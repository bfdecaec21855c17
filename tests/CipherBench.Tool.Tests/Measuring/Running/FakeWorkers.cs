using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner;
using CipherBench.Cli.Runner.Recording;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;
using CipherBench.Tool.Tests.Results;

namespace CipherBench.Tool.Tests.Measuring.Running;

/// <summary>
/// A made-up machine with a clock of its own. It starts no process, so scheduling and judging can be tested exactly.
/// </summary>
internal sealed class FakeWorkers(Func<Job, double> nanoseconds) : IWorkerLauncher
{
    public static readonly MachineInfo Machine = MadeUp.Machine with { Cores = 2, NominalMhz = 2000 };

    private readonly Lock _lock = new();
    private double _now;

    public List<(int Worker, WorkerStep Step, Job? Job)> Log { get; } = [];

    public List<WorkerSetting> Started { get; } = [];

    public int Live { get; private set; }

    public string? Workspace { get; private set; }

    /// <summary>Gets how slow the whole machine is, given the seconds that have been timed so far.</summary>
    public Func<double, double> Slowness { get; init; } = _ => 1;

    /// <summary>Gets how slow a new process happens to be.</summary>
    public Func<WorkerSetting, double> Luck { get; init; } = _ => 1;

    /// <summary>Gets what happens to a slice while it runs.</summary>
    public Func<Slice, Slice> Disturb { get; init; } = slice => slice;

    /// <summary>Gets what to answer instead, where it gives something.</summary>
    public Func<WorkerStep, Job, WorkerReply?> Override { get; init; } = (_, _) => null;

    public Func<bool> IsSuspended { get; init; } = () => false;

    public PlanRunner Runner => field ??= new(this, new Ledger(Guid.NewGuid().ToString(), Machine));

    public RunResults Results => Runner.Ledger.ResultsIn(MadeUp.Run());

    public static Plan PlanOf(params string[] ciphers) => new(new SweepRequest
    {
        Ciphers = [.. ciphers.Select(name => CipherChoice.Parse(name, CipherCatalog.BuiltIn))],
        Inputs = [BenchmarkInput.Generated(ContentKind.Random, 1024)],
    }.Expand(CipherCatalog.BuiltIn, Assert.Fail));

    public RunResults Run(Plan plan)
    {
        Runner.Run(plan, (_, fraction) => Assert.InRange(fraction, 0, 1), TestContext.Current.CancellationToken);
        return Results;
    }

    public IWorker Start(WorkerSetting setting, string workspace, TimeSpan deadline, CancellationToken cancellation)
    {
        lock (_lock)
        {
            Started.Add(setting);
            (Live, Workspace) = (Live + 1, workspace);
            return new Worker(this, Started.Count, Luck(setting), cancellation);
        }
    }

    public Slice TimeYardstick(int processor) => Spend(1, 1e6);

    private Slice Spend(long operations, double ns)
    {
        ns *= Slowness(_now / 1e9);
        _now += ns;
        return Disturb(new Slice(operations, ns) { LostNs = 0, CollectingNs = 0, CpuNs = ns, AllocatedBytes = 100 * operations });
    }

    private double TimeOf(Job job) => nanoseconds(job);

    private sealed class Worker(FakeWorkers machine, int number, double luck, CancellationToken cancellation) : IWorker
    {
        private readonly List<Job> _cases = [];
        private readonly Dictionary<int, double> _left = [];

        public bool WasSuspended => machine.IsSuspended();

        public WorkerReply Ask(WorkerRequest request)
        {
            lock (machine._lock)
            {
                cancellation.ThrowIfCancellationRequested();
                Job job = request.Job ?? _cases[request.Case];
                machine.Log.Add((number, request.Do, job));
                _cases.AddRange(request.Do == WorkerStep.Load ? [job] : []);
                return machine.Override(request.Do, job) ?? request.Do switch
                {
                    WorkerStep.Probe => new() { Projection = new(1e-6, 1e-6) },
                    WorkerStep.Prove => new()
                    {
                        CiphertextBytes =
                            Workload.EncodedLength(
                                new FileInfo(job.Plaintext).Length + 16, job.Conditions.Get(Condition.Encoding)),
                        PeakBytes = 50 * ByteSize.MB,
                    },
                    WorkerStep.Time => new() { Slice = Time(request, job), PeakBytes = 60 * ByteSize.MB },
                    _ => new WorkerReply(),
                };
            }
        }

        public void Dispose()
        {
            lock (machine._lock)
            {
                machine.Live--;
            }
        }

        private Slice Time(WorkerRequest request, Job job)
        {
            double operation = machine.TimeOf(job) * luck;
            if (!job.Pauses)
            {
                long calls = (long)Math.Max(1, request.Ns / operation);
                return machine.Spend(calls, calls * operation);
            }

            double left = _left.GetValueOrDefault(request.Case, operation);
            _left[request.Case] = request.Ns < left ? left - request.Ns : operation;
            return machine.Spend(request.Ns < left ? 0 : 1, Math.Min(left, request.Ns));
        }
    }
}
