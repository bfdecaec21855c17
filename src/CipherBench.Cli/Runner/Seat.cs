using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Runner.Recording;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;

namespace CipherBench.Cli.Runner;

/// <summary>One case's place in one round: it decides what the case does in each turn, and keeps its slices.</summary>
internal sealed class Seat
{
    /// <summary>A slice that lost more than this share of its time is taken again.</summary>
    private const double ToleratedLoss = 0.02;
    private const int MostRetakes = 3;

    /// <summary>From here, a streamed operation is spread over the turns.</summary>
    private const double PausingSeconds = 0.05;

    private readonly Venue _venue;
    private readonly int _turns;
    private readonly int _wanted;
    private readonly List<Slice> _samples = [];
    private readonly List<long> _peaks = [];
    private (IWorker Worker, int Case) _place;
    private Slice? _unfinished;
    private int _retakes;
    private int _processor;

    public Seat(Venue venue, Effort effort, BenchmarkCase planned, Job job)
    {
        (_venue, Planned, _turns, _wanted) = (venue, planned, effort.Turns, effort.SamplesOf(planned, job.Seconds));
        bool streams = planned.Io is IoStyle.File or IoStyle.Disk && !planned.Cipher.Algorithm.HoldsWholeMessage;
        bool pauses = streams && !planned.IsCold && job.Seconds > PausingSeconds;
        Job = job with { Scratch = venue.Workspace.NewPath(), Pauses = pauses };
    }

    public BenchmarkCase Planned { get; }

    public Job Job { get; }

    public string? Failure { get; private set; }

    public bool WasSuspended { get; private set; }

    /// <summary>Loads some seats into a worker, and warms it up.</summary>
    public static void Fill(IWorker worker, IEnumerable<Seat> seats)
    {
        int loaded = 0;
        foreach (Seat seat in seats)
        {
            seat._place = (worker, loaded);
            loaded += seat.Ask(new(WorkerStep.Load) { Job = seat.Job }) is null ? 0 : 1;
        }

        string? failure = loaded == 0 ? null : worker.Ask(new(WorkerStep.Warm)).Failure;
        seats.ToList().ForEach(seat => seat.Failure ??= failure);
    }

    /// <summary>Times a slice, again if it lost the processor. A long one would only lose it again, and is corrected.</summary>
    public static Slice? Undisturbed(Func<Slice?> time, ref int retakes)
    {
        Slice? slice = time();
        for (int tries = 0; tries < MostRetakes && slice?.LostNs > ToleratedLoss * slice?.Ns
            && slice!.Ns - slice.LostNs < 2 * Effort.SliceNs; tries++)
        {
            retakes++;
            slice = time();
        }

        return slice;
    }

    public void TakeTurn(int turn, int processor)
    {
        _processor = processor;
        if (Job.Pauses)
        {
            MoveOn(isLastTurn: turn == _turns - 1);
        }
        else if (Failure is null && (turn + 1) * _wanted / _turns > turn * _wanted / _turns)
        {
            Slice? slice = Planned.IsCold ? TimeFirstCall() : Undisturbed(() => Time(Effort.SliceNs), ref _retakes);
            _samples.AddRange(slice is null ? [] : [slice]);
        }
    }

    /// <summary>Does what must wait until all timing is over.</summary>
    public void Finish()
    {
        if (!Planned.IsCold)
        {
            Ask(new(WorkerStep.Check));
            WasSuspended |= _place.Worker.WasSuspended;
            if (Failure is null && _venue.Plan.RepeatsPeakOf.Contains(Planned))
            {
                TimeFirstCall();
            }
        }

        File.Delete(Job.Scratch);
    }

    public Reading ToReading() => Reading.Of(_samples, _peaks, _retakes);

    private void MoveOn(bool isLastTurn)
    {
        double piece = isLastTurn ? double.MaxValue : Job.Seconds * 1e9 * _wanted / _turns;
        while (_samples.Count < _wanted && Time(piece) is { } slice)
        {
            _unfinished = _unfinished?.Plus(slice) ?? slice;
            if (_unfinished.Operations > 0)
            {
                _samples.Add(_unfinished);
                _unfinished = null;
            }

            if (!isLastTurn)
            {
                return;
            }
        }
    }

    private Slice? TimeFirstCall()
    {
        using IWorker worker = _venue.Start(WorkerSetting.Of(Planned) with { IsCold = true });
        _place = (worker, 0);
        Ask(new(WorkerStep.Load) { Job = Job with { Pauses = false } });
        WorkerReply? reply = Ask(new(WorkerStep.Time));
        _peaks.AddRange(reply?.PeakBytes is { } peak ? [peak] : []);
        Ask(new(WorkerStep.Check));
        WasSuspended |= worker.WasSuspended;
        return reply?.Slice;
    }

    private Slice? Time(double ns) => Ask(new(WorkerStep.Time) { Ns = ns })?.Slice;

    /// <summary>Gives null once anything has failed.</summary>
    private WorkerReply? Ask(WorkerRequest request)
    {
        WorkerReply? reply =
            Failure is null ? _place.Worker.Ask(request with { Case = _place.Case, Processor = _processor }) : null;
        Failure ??= reply?.Failure;
        return Failure is null ? reply : null;
    }
}
