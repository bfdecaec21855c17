using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner.Client;
using CipherBench.Cli.Runner.Proving;
using CipherBench.Cli.Runner.Recording;
using CipherBench.Cli.Worker.Meters;

namespace CipherBench.Cli.Runner;

/// <summary>One case in one round: it loads the case, decides what it does in each turn, and keeps the timings.</summary>
internal sealed class TimedCase(RunContext run, Effort effort, Job job)
{
    /// <summary>A short slice is likely to be left alone from one probe to the next.</summary>
    private const double SliceNs = 2e5;

    /// <summary>Where every slice is a request, the exchange leaves the caches cold, and a longer slice hides that.</summary>
    private const double RequestSliceNs = 1e6;

    /// <summary>Threads need some milliseconds to find processors of their own.</summary>
    private const double ThreadsSliceNs = 1e7;

    /// <summary>Long enough to take a cipher through its widest kernel.</summary>
    private const int PieceUnit = 8 * (int)ByteSize.KB;

    private const double MostPieces = 4000;
    private const double MostCalls = 1e7;

    /// <summary>Past this, one more call just for its output costs too much, and the short stand-in is checked.</summary>
    private const double RepeatableNs = 5e6;

    private const double LongestRetakeNs = 2e7;

    private readonly List<Timing> _timings = [];
    private readonly List<long> _peaks = [];
    private readonly Job _job = job with { Scratch = run.Workspace.NewPath() };
    private IWorker? _worker;
    private int _number;
    private (int Number, Job Job) _short;

    // A projection leaves out setting the key, so it isn't trusted with more than one call in a slice.
    private double _operationNs = Math.Max(SliceNs, job.Seconds * 1e9);
    private int _turns = effort.TurnsOf(job.Case, job.Seconds);
    private int _retakes;

    public BenchmarkCase Case => _job.Case;

    public string? Failure { get; private set; }

    public bool WasSuspended { get; private set; }

    public IReadOnlyList<Timing> Timings => _timings;

    /// <summary>Gets the number of a quick job in its worker that runs the same code.</summary>
    public int ShortJob => _short.Number;

    private IWorker Worker => _worker!;

    private bool HasCallers => Case.Conditions.Get(Condition.Callers) > 1
        || (run.Plan.HasCallers && Case is { Io: IoStyle.Memory, IsKeySetup: false, IsCold: false } && Worker.HasProbes);

    private bool HasThreads => HasCallers || Case.Conditions.Get(Condition.Threads) > 1;

    /// <summary>Gets whether it waits by design, so that its wall time is its cost and no probe can judge it.</summary>
    private bool Waits => HasThreads || Case.IsCold || Case.Io == IoStyle.Disk;

    private bool CanBeCut => Worker.HasProbes && !Waits && !Case.IsKeySetup
        && (Case.Io == IoStyle.Sealed || (Case.Io != IoStyle.Array && !_job.Algorithm.HoldsWholeMessage));

    public void Load(IWorker worker) => Attempt(() =>
    {
        _worker = worker;
        _number = worker.Load(_job);
        _short = (_number, _job);

        // RSA has no wide kernel, and pays dearly for every block.
        long shortest = _job.Algorithm.IsAsymmetric ? 128 : 2 * PieceUnit;
        long length = Math.Max(shortest, (long)(Case.Input.Bytes * Math.Min(1, SliceNs / _operationNs)));
        if (length < Case.Input.Bytes / 2)
        {
            Job shorter = RoundTrip.Shorten(worker, _job, length);
            _short = (worker.Load(shorter), shorter);
        }
    });

    /// <summary>Learns how long a call takes now that its code is compiled. A first call also pays for fresh pages.</summary>
    /// <param name="hasFreshPages">Whether it needs memory that no other case of its worker has used.</param>
    public void Calibrate(bool hasFreshPages) => Attempt(() =>
    {
        const double SlowEnoughToHideFreshPagesNs = 5e9;
        if (_operationNs < (hasFreshPages ? SlowEnoughToHideFreshPagesNs : Effort.TurnNs))
        {
            Learn(Worker.Time(_number, new TimingRequest(Calls: 1)));
        }

        if (_operationNs < SliceNs)
        {
            Learn(Worker.Time(_number, new TimingRequest(CallsIn(SliceNs))));
        }

        _turns = effort.TurnsOf(Case, HasThreads ? Math.Max(ThreadsSliceNs, _operationNs) / 1e9 : _operationNs / 1e9);
    });

    /// <summary>Times the case, unless this is one of the turns that a slow case lets pass.</summary>
    public void TakeTurn(int turn, int processor) => Attempt(() =>
    {
        int due = (turn + 1) * _turns / effort.Turns;
        while (_timings.Count < due)
        {
            if (_timings.Count == 0 && Case.Io != IoStyle.Memory)
            {
                ReadSource();
            }

            _timings.Add(Case.IsCold ? TimeFirstCall() : Time(processor));
        }
    });

    /// <summary>Takes one more turn if too few of its slices were undisturbed, and tells whether it did.</summary>
    public bool RetakeIfDisturbed(SliceJudge judge, int processor)
    {
        if (Failure is not null || Waits || _operationNs > LongestRetakeNs || !judge.NeedsMore(_timings))
        {
            return false;
        }

        _retakes++;
        Attempt(() => _timings.Add(Time(processor)));
        return true;
    }

    /// <summary>Does what must wait until all timing is over.</summary>
    public void Finish()
    {
        if (!Case.IsCold)
        {
            bool isCheap = Case.Io == IoStyle.Memory || _operationNs < RepeatableNs;
            Attempt(() => Check(Worker, isCheap ? (_number, _job) : _short));
            WasSuspended |= _worker is { WasSuspended: true };
            if (run.Plan.RepeatsPeakOf.Contains(Case))
            {
                Attempt(() => TimeFirstCall());
            }
        }

        File.Delete(_job.Scratch);
    }

    public Reading ToReading(SliceJudge judge, GarbageCost garbage) =>
        Reading.Of(_timings, Waits ? null : judge, garbage.NsFor(_timings), _peaks, _retakes);

    public void FailIf(string? failure) => Failure ??= failure;

    /// <summary>Does some work, unless the case has failed already.</summary>
    private void Attempt(Action work) => Failure ??= RunContext.FailureOf(work);

    private Timing Time(int processor)
    {
        bool cuts = CanBeCut && _operationNs > 2 * SliceNs;
        TimingRequest request = cuts ? RequestForPieces() : RequestForSlices();
        Timing timing = Worker.Time(_number, request with { Processor = Waits ? null : processor });
        if (request.Slices > 1)
        {
            // A worker that wakes has cold caches.
            timing = timing.WithoutFirstSlice();
        }

        Learn(timing);
        return timing;
    }

    private void Learn(Timing timing)
    {
        // A coarse clock may not have moved at all.
        const double LeastNs = 1000;
        _operationNs = Math.Max(LeastNs, timing.Slices.Sum(slice => slice.Ns - slice.LostNs)) / timing.Calls;
    }

    // The system may have dropped it from its cache since the proof, and no warming call will come before a long one.
    private void ReadSource()
    {
        using var source = new FileStream(_job.Source, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);
        source.CopyTo(Stream.Null);
    }

    private TimingRequest RequestForSlices()
    {
        if (HasCallers)
        {
            int callers = Case.Conditions.Get(Condition.Callers);
            return new TimingRequest(CallsIn(2 * ThreadsSliceNs / callers)) { Callers = callers };
        }

        double sliceNs = HasThreads ? ThreadsSliceNs : Worker.HasProbes ? SliceNs : RequestSliceNs;
        long calls = CallsIn(sliceNs);
        int slices = (int)Math.Clamp(Math.Round(Effort.TurnNs / (calls * _operationNs)), 1, Effort.TurnNs / SliceNs);
        bool wakes = _operationNs < Math.Max(sliceNs, Effort.TurnNs);
        return new TimingRequest(calls, wakes ? slices + 1 : slices);
    }

    private TimingRequest RequestForPieces()
    {
        double pieces = Math.Min(_operationNs / SliceNs, MostPieces);
        int unit = _job.Algorithm.IsAsymmetric ? 1 : PieceUnit;
        int pieceBytes = unit * (int)Math.Max(1, Math.Round(Case.Input.Bytes / pieces / unit));
        return new TimingRequest(CallsIn(Effort.TurnNs)) { PieceBytes = pieceBytes };
    }

    private long CallsIn(double ns) => (long)Math.Clamp(Math.Round(ns / _operationNs), 1, MostCalls);

    private Timing TimeFirstCall()
    {
        using IWorker worker = run.Start(WorkerSetting.Of(Case) with { IsCold = true });
        int number = worker.Load(_job);
        Timing timing = worker.Time(number, new TimingRequest(Calls: 1));
        if (worker.ReadPeakBytes() is { } peak)
        {
            _peaks.Add(peak);
        }

        // The proof has been through the whole of a long input.
        if (Case.Io == IoStyle.Memory || _operationNs < RepeatableNs)
        {
            Check(worker, (number, _job));
        }

        WasSuspended |= worker.WasSuspended;
        return timing;
    }

    private void Check(IWorker worker, (int Number, Job Job) loaded)
    {
        if (RunContext.FailureOf(() => RoundTrip.CheckLast(run, worker, loaded.Number, loaded.Job)) is { } failure)
        {
            throw new CaseFailedException($"Its output was wrong by the end of the timing. {failure}");
        }
    }
}
