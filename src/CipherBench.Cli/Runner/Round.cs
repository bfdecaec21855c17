using System.Collections.Concurrent;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Runner.Recording;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;

namespace CipherBench.Cli.Runner;

/// <summary>One round: a fresh set of workers, whose cases take turns with a control and the yardstick.</summary>
internal sealed class Round : IDisposable
{
    private const int MostControls = 4;
    private const double LongestControlSeconds = 0.02;

    /// <summary>Every comparison between runs divides by the yardstick, so it gets a slice for every few cases.</summary>
    private const int CasesPerYardstick = 6;

    private readonly Venue _venue;
    private readonly Effort _effort;
    private readonly Seat[] _seats;
    private readonly Seat[] _controls;
    private readonly ConcurrentBag<IWorker> _workers = [];
    private readonly List<Slice> _yardstick = [];

    public Round(Venue venue, Effort effort, IEnumerable<(BenchmarkCase Planned, Job Job)> cases)
    {
        (_venue, _effort) = (venue, effort);
        _seats = [.. cases.Select(one => new Seat(venue, effort, one.Planned, one.Job))];
        _controls = [.. ChooseControls().Select(seat => new Seat(venue, effort, seat.Planned, seat.Job))];
    }

    /// <summary>Gives what was measured, or null if the run was suspended, which spoils whatever was being timed.</summary>
    public RoundRecord? Play(Action<double> progress)
    {
        Seat[][] workers = [.. ByWorker(_seats), .. ByWorker(_controls)];
        _venue.InParallel(workers, seats =>
        {
            if (seats.Where(seat => !seat.Planned.IsCold).ToArray() is [var one, ..] warm)
            {
                IWorker worker = _venue.Start(WorkerSetting.Of(one.Planned));
                _workers.Add(worker);
                Seat.Fill(worker, warm);
            }
        });

        Action<int, int>[] players =
        [
            .. _seats.Concat(_controls).Select(seat => new Action<int, int>(seat.TakeTurn)),
            .. Enumerable.Repeat<Action<int, int>>(TimeYardstick, 1 + (_seats.Length / CasesPerYardstick)),
        ];
        int first = Random.Shared.Next(Environment.ProcessorCount);
        for (int turn = 0; turn < _effort.Turns; turn++)
        {
            progress((double)turn / _effort.Turns);
            Random.Shared.Shuffle(players);
            Array.ForEach(players, player => player(turn, first + turn));
        }

        _venue.InParallel(workers, seats => Array.ForEach(seats, seat => seat.Finish()));
        return _seats.Any(seat => seat.WasSuspended) ? null : Record();
    }

    public void Dispose() => Parallel.ForEach(_workers, worker => worker.Dispose());

    private static IEnumerable<Seat[]> ByWorker(Seat[] seats) =>
        seats.GroupBy(seat => WorkerSetting.Of(seat.Planned), (_, alike) => alike.ToArray());

    /// <summary>
    /// Picks a spread of one worker's quick cases, or its quickest, unless a second copy would take much memory. The
    /// shortest alone would overstate the noise of the rest.
    /// </summary>
    private IEnumerable<Seat> ChooseControls()
    {
        Seat[] quick =
        [
            .. ByWorker([.. _seats.Where(seat => !seat.Planned.SetsKey && PlanChecks.BytesHeldBy(seat.Planned) < 1e8)])
                .Take(1)
                .SelectMany(seats => seats.OrderBy(seat => seat.Job.Seconds))
                .TakeWhile((seat, index) => index == 0 || seat.Job.Seconds < LongestControlSeconds),
        ];
        int count = Math.Min(MostControls, quick.Length);
        return Enumerable.Range(1, count).Select(place => quick[(place * quick.Length / count) - 1]);
    }

    private void TimeYardstick(int turn, int processor)
    {
        int retakes = 0;
        _yardstick.Add(Seat.Undisturbed(() => _venue.Launcher.TimeYardstick(processor), ref retakes)!);
    }

    private RoundRecord Record()
    {
        foreach (Seat seat in _seats.Where(seat => seat.Failure is not null))
        {
            _venue.Fail(seat.Planned, seat.Failure!);
        }

        Dictionary<string, Reading> readings =
            _seats.Where(seat => seat.Failure is null).ToDictionary(seat => seat.Planned.Id, seat => seat.ToReading());
        IEnumerable<double> controls =
            from control in _controls
            where control.Failure is null && readings.ContainsKey(control.Planned.Id)
            select Samples.Typical(control.ToReading().SamplesNs) / Samples.Typical(readings[control.Planned.Id].SamplesNs);
        return new RoundRecord(readings, Samples.Typical(Reading.Of(_yardstick, [], 0).SamplesNs), [.. controls]);
    }
}
