using System.Collections.Concurrent;
using System.Diagnostics;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Runner.Client;
using CipherBench.Cli.Runner.Proving;
using CipherBench.Cli.Runner.Recording;

namespace CipherBench.Cli.Runner;

/// <summary>Runs plans batch by batch: the proofs, then round after round. All that it finds goes into the measurements.</summary>
internal sealed class PlanRunner(IWorkerLauncher launcher, Measurements measurements)
{
    /// <summary>
    /// A close call gets more rounds unless it is this sure. Stopping as soon as a 95% interval looked clear would call
    /// more than 5 equal pairs in 100; a far stricter rule for stopping early, as Haybittle and Peto's, keeps to that.
    /// </summary>
    public const double ConfidenceToStop = 0.995;

    /// <summary>About how much of a batch's time its proofs take.</summary>
    private const double ProvingShare = 0.25;

    private const double SlowSeconds = 0.1;
    private const int MostLooks = 3;
    private const int RoundsPerLook = 4;

    private readonly InputWatch _inputs = new();
    private readonly ConcurrentDictionary<CaseKey, Projection> _projections = [];
    private readonly Stopwatch _clock = Stopwatch.StartNew();

    public Measurements Measurements => measurements;

    /// <summary>Guesses how long a plan takes if its inputs are small.</summary>
    public static TimeSpan LeastTimeOf(Plan plan) => TimeSpan.FromSeconds(
        new Batches(double.MaxValue, double.MaxValue).Split(plan.Cases).Sum(batch => new Effort(plan, batch).LeastSeconds));

    /// <summary>
    /// Runs a plan that has passed <see cref="PlanChecks.Require"/>. Rounds that its cases have had together already
    /// count, so the same call resumes a run, or adds rounds to some of its cases.
    /// </summary>
    public void Run(Plan plan, ReportProgress progress, CancellationToken cancellation) =>
        Run(plan, TimeSpan.MaxValue, progress, cancellation);

    /// <summary>Gives more rounds to the close calls of a plan that has run, until they settle or the time is up.</summary>
    /// <remarks>A quick plan gets none, nor does one whose rounds the user has chosen.</remarks>
    /// <param name="plan">The plan.</param>
    /// <param name="closeCalls">Finds the cases that are still too close to call.</param>
    /// <param name="limit">No round starts after this long.</param>
    /// <param name="progress">Hears that it is at work.</param>
    /// <param name="cancellation">Stops it.</param>
    public void Settle(
        Plan plan, Func<IReadOnlySet<CaseKey>> closeCalls, TimeSpan limit, ReportProgress progress, CancellationToken cancellation)
    {
        TimeSpan end = _clock.Elapsed + limit;
        for (int look = 0; look < MostLooks && plan is { Quick: false, Rounds: null } && _clock.Elapsed < end; look++)
        {
            IReadOnlySet<CaseKey> close = closeCalls();
            BenchmarkCase[] cases =
            [
                .. from planned in KeySetupsOf(plan).Concat(plan.Cases)
                   where close.Contains(planned.Key with { IsBaseline = false })
                   where measurements.IsOpen(planned) && measurements.SecondsOf(planned) < Effort.VerySlowSeconds
                   select planned,
            ];
            if (cases.Length == 0)
            {
                return;
            }

            int rounds = measurements.RoundsSharedBy(cases) + RoundsPerLook;
            Plan further = plan with { Cases = cases, Rounds = rounds, MeasuresKeySetup = false };
            Run(further, end, (_, _) => progress("Settling close calls", 0.99), cancellation);
        }
    }

    private static IEnumerable<BenchmarkCase> KeySetupsOf(Plan plan) => plan.Cases
        .Where(planned => plan.MeasuresKeySetup && PlanChecks.ObstacleTo(planned) is null)
        .Select(planned => planned.ToKeySetup())
        .Distinct();

    private void Run(Plan plan, TimeSpan lastStart, ReportProgress progress, CancellationToken cancellation)
    {
        BenchmarkCase[] cases = [.. KeySetupsOf(plan), .. plan.Cases];
        measurements.Register(cases);
        _inputs.Watch(cases.Select(planned => planned.Input));
        foreach (BenchmarkCase planned in cases.Where(measurements.IsOpen))
        {
            if (PlanChecks.ObstacleTo(planned) is { } obstacle)
            {
                measurements.Note(planned, CaseStatus.Skipped, obstacle);
            }
        }

        using var run = new RunContext(plan, launcher, measurements, _inputs, cancellation);
        List<List<BenchmarkCase>> batches = new Batches(PlanChecks.MemoryForWorkers, PlanChecks.SpareScratchBytes(cases) / 2)
            .Split(cases.Where(planned => PlanChecks.ObstacleTo(planned) is null));
        double total = batches.Sum(batch => batch.Count);
        double done = 0;
        foreach (List<BenchmarkCase> batch in batches)
        {
            RunBatch(run, batch, lastStart, (activity, fraction) => progress(activity, (done + (fraction * batch.Count)) / total));
            done += batch.Count;
        }
    }

    private void RunBatch(RunContext run, List<BenchmarkCase> batch, TimeSpan lastStart, ReportProgress progress)
    {
        var effort = new Effort(run.Plan, batch);
        bool IsUnfinished() =>
            batch.Any(measurements.IsOpen) && measurements.RoundsSharedBy(batch) < effort.Rounds && _clock.Elapsed < lastStart;

        run.FailIfChanged(batch);
        if (!IsUnfinished())
        {
            return;
        }

        var prover = new Prover(run, _projections, (activity, fraction) => progress(activity, fraction * ProvingShare));
        IReadOnlyDictionary<CaseKey, Job> proved = prover.Prepare(batch.Where(measurements.IsOpen));
        while (IsUnfinished())
        {
            Job[] open = [.. batch.Where(measurements.IsOpen).Select(planned => WithMeasuredTime(proved[planned.Key]))];
            int slowCases = Math.Max(1, open.Count(job => job.Seconds > SlowSeconds));
            Job[] playing = [.. open.Where(job => measurements.SecondsOf(job.Case) is null || effort.Repeats(job.Seconds, slowCases))];
            if (playing.Length == 0)
            {
                return;
            }

            int finished = measurements.RoundsSharedBy(batch);
            using var round = new Round(run, effort, playing);
            RoundRecord? record = round.Play(fraction => progress(
                $"Round {finished + 1} of {effort.Rounds}",
                ProvingShare + ((1 - ProvingShare) * (finished + fraction) / effort.Rounds)));
            run.FailIfChanged(batch);
            if (record is not null)
            {
                measurements.Add(record with { SatOut = [.. open.Except(playing).Select(job => $"{job.Case.Key}")] });
            }
        }
    }

    private Job WithMeasuredTime(Job job) => job with { Seconds = measurements.SecondsOf(job.Case) ?? job.Seconds };
}
