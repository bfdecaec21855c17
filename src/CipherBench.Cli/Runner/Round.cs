using System.Collections.Concurrent;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Runner.Client;
using CipherBench.Cli.Runner.Recording;

namespace CipherBench.Cli.Runner;

/// <summary>One round: a fresh set of workers, whose cases take turns.</summary>
internal sealed class Round(RunContext run, Effort effort, IEnumerable<Job> jobs) : IDisposable
{
    /// <summary>Inputs of other sizes run the same code, so a few of them are enough to warm it up.</summary>
    private const int RehearsedSizes = 3;

    private readonly TimedCase[] _cases = [.. jobs.Select(job => new TimedCase(run, effort, job))];
    private readonly ConcurrentBag<IWorker> _workers = [];
    private int _processor = Random.Shared.Next(Environment.ProcessorCount);

    /// <summary>Gives what was measured, or null if the run was suspended, which spoils whatever was being timed.</summary>
    public RoundRecord? Play(Action<double> progress)
    {
        TimedCase[][] byWorker = [.. _cases.GroupBy(timed => WorkerSetting.Of(timed.Case), (_, alike) => alike.ToArray())];

        // The batch has room for all its workers at once.
        run.InParallel(byWorker, _ => 0, StartWorker);
        for (int turn = 0; turn < effort.Turns; turn++)
        {
            progress((double)turn / effort.Turns);
            foreach (TimedCase timed in NextTurn())
            {
                timed.TakeTurn(turn, _processor);
            }
        }

        var judge = new SliceJudge(_cases.SelectMany(timed => timed.Timings), run.CyclesInAMultiplication, run.Measurements.Core);
        Retake(judge);
        run.InParallel(byWorker, BytesToFinish, Finish);
        return _cases.Any(timed => timed.WasSuspended) ? null : Record(byWorker, judge);
    }

    public void Dispose() => Parallel.ForEach(_workers, worker => worker.Dispose());

    private static IEnumerable<TimedCase> ToRehearse(IEnumerable<TimedCase> cases) =>
        from timed in cases
        where timed.Failure is null
        group timed by (timed.Case.IsKeySetup, timed.Case.Direction, timed.Case.Conditions) into kind
        let bySize = kind.OrderBy(timed => timed.Case.Input.Bytes).ToArray()
        from place in Enumerable.Range(0, RehearsedSizes).Select(step => step * (bySize.Length - 1) / (RehearsedSizes - 1)).Distinct()
        select bySize[place];

    private static void Finish(TimedCase[] cases)
    {
        foreach (TimedCase timed in cases)
        {
            timed.Finish();
        }
    }

    // A check or a peak may take another process, or a whole message in this one.
    private static double BytesToFinish(TimedCase[] cases) =>
        2 * (Batches.BytesOfAWorker + cases.Max(timed => PlanChecks.BytesHeldBy(timed.Case)));

    private void StartWorker(TimedCase[] cases)
    {
        TimedCase[] warm = [.. cases.Where(timed => !timed.Case.IsCold)];
        if (warm.Length == 0)
        {
            return;
        }

        IWorker worker = run.Start(WorkerSetting.Of(warm[0].Case));
        _workers.Add(worker);
        foreach (TimedCase timed in warm)
        {
            timed.Load(worker);
        }

        string? failure = RunContext.FailureOf(() => worker.Warm([.. ToRehearse(warm).Select(timed => timed.ShortJob)]));

        // Whole messages of one size take the same buffers from the pool.
        HashSet<BenchmarkInput> pooled = [];
        foreach (TimedCase timed in warm)
        {
            bool holdsMemory = PlanChecks.BytesHeldBy(timed.Case) > 0;
            bool isPooled = timed.Case.Io is IoStyle.File or IoStyle.Disk;
            timed.FailIf(failure);
            timed.Calibrate(hasFreshPages: holdsMemory && (!isPooled || pooled.Add(timed.Case.Input)));
        }
    }

    /// <summary>Moves on to another processor, and gives the cases in a new order.</summary>
    private TimedCase[] NextTurn()
    {
        _processor++;
        return [.. _cases.Shuffle()];
    }

    /// <summary>Plays more turns for the cases that were disturbed too often, at most as many again.</summary>
    private void Retake(SliceJudge judge)
    {
        bool anyRetook = true;
        for (int turn = 0; turn < effort.Turns && anyRetook; turn++)
        {
            anyRetook = false;
            foreach (TimedCase timed in NextTurn())
            {
                anyRetook |= timed.RetakeIfDisturbed(judge, _processor);
            }
        }
    }

    private RoundRecord Record(TimedCase[][] byWorker, SliceJudge judge)
    {
        Dictionary<string, Reading> readings = [];
        foreach (TimedCase[] cases in byWorker)
        {
            var garbage = new GarbageCost(cases.Select(timed => timed.Timings));
            foreach (TimedCase timed in cases)
            {
                if (timed.Failure is { } failure)
                {
                    run.Fail(timed.Case, failure);
                }
                else
                {
                    readings[$"{timed.Case.Key}"] = timed.ToReading(judge, garbage);
                }
            }
        }

        return new RoundRecord(readings, judge.Core);
    }
}
