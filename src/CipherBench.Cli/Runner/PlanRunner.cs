using System.Collections.Concurrent;
using System.Diagnostics;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Runner.Recording;
using CipherBench.Cli.Worker.Protocol;

namespace CipherBench.Cli.Runner;

/// <summary>Runs plans heat by heat: the proofs, then round after round. All that it finds goes into the ledger.</summary>
internal sealed class PlanRunner(IWorkerLauncher launcher, Ledger ledger)
{
    /// <summary>
    /// A close call gets more rounds unless it is this sure. Stopping as soon as a 95% interval looked clear would call
    /// more than 5 equal pairs in 100; a far stricter rule for stopping early, as Haybittle and Peto's, keeps to that.
    /// </summary>
    public const double ConfidenceToStop = 0.995;

    /// <summary>About how much of a heat's time its proofs take.</summary>
    private const double ProvingShare = 0.25;
    private const double SlowSeconds = 0.1;
    private const int MostLooks = 3;
    private const int RoundsPerLook = 5;

    private readonly InputWatch _inputs = new();
    private readonly ConcurrentDictionary<BenchmarkCase, Projection> _probed = [];
    private readonly Stopwatch _clock = Stopwatch.StartNew();

    public Ledger Ledger => ledger;

    /// <summary>Guesses how long a plan takes if its inputs are small.</summary>
    public static TimeSpan LeastTimeOf(Plan plan) =>
        TimeSpan.FromSeconds(
            new Heats(double.MaxValue, double.MaxValue).Split(plan.Cases).Sum(heat => new Effort(plan, heat).LeastSeconds));

    /// <summary>
    /// Runs a plan that has passed <see cref="PlanChecks.Require"/>. Rounds that its cases have had together already
    /// count, so the same call resumes a run, or adds rounds to some of its cases.
    /// </summary>
    public void Run(Plan plan, ReportProgress progress, CancellationToken cancellation) =>
        Run(plan, TimeSpan.MaxValue, progress, cancellation);

    /// <summary>
    /// Gives more rounds to the close calls of a plan that has run, until they settle or have had their share of the time.
    /// A quick plan gets none, nor does one whose rounds the user has chosen. With a limit, no round starts after it.
    /// </summary>
    public void Settle(
        Plan plan, Func<IReadOnlySet<CaseKey>> closeCalls, ReportProgress progress, CancellationToken cancellation,
        TimeSpan? limit = null)
    {
        TimeSpan end = _clock.Elapsed + (limit ?? TimeSpan.FromSeconds(Math.Max(10, _clock.Elapsed.TotalSeconds / 20)));
        for (int look = 0; look < MostLooks && plan is { Quick: false, Rounds: null } && _clock.Elapsed < end; look++)
        {
            IReadOnlySet<CaseKey> close = closeCalls();
            BenchmarkCase[] cases =
            [
                .. KeySetupsOf(plan).Concat(plan.Cases).Where(planned =>
                    close.Contains(CaseKey.Of(planned)) && ledger.IsOpen(planned)
                        && ledger.SecondsOf(planned) < Effort.VerySlowSeconds),
            ];
            if (cases.Length == 0)
            {
                return;
            }

            Run(
                plan with { Cases = cases, Rounds = ledger.RoundsSharedBy(cases) + RoundsPerLook, MeasuresKeySetup = false },
                limit is null ? TimeSpan.MaxValue : end,
                (_, _) => progress("Settling close calls", 0.99),
                cancellation);
        }
    }

    private static IEnumerable<BenchmarkCase> KeySetupsOf(Plan plan) => plan.Cases
        .Where(planned => plan.MeasuresKeySetup && PlanChecks.ObstacleTo(planned) is null)
        .Select(planned => planned.ToKeySetup())
        .Distinct();

    private void Run(Plan plan, TimeSpan lastStart, ReportProgress progress, CancellationToken cancellation)
    {
        BenchmarkCase[] cases = [.. KeySetupsOf(plan), .. plan.Cases];
        ledger.Register(cases);
        _inputs.Watch(cases.Select(planned => planned.Input));
        foreach (BenchmarkCase planned in cases.Where(ledger.IsOpen))
        {
            if (PlanChecks.ObstacleTo(planned) is { } obstacle)
            {
                ledger.Note(planned, CaseStatus.Skipped, obstacle);
            }
        }

        using var venue = new Venue(plan, launcher, ledger, _inputs, cancellation);
        List<List<BenchmarkCase>> heats = new Heats(PlanChecks.AvailableMemory / 2, PlanChecks.SpareScratchBytes(cases) / 2)
            .Split(cases.Where(planned => PlanChecks.ObstacleTo(planned) is null));
        double total = heats.Sum(heat => heat.Count), done = 0;
        foreach (List<BenchmarkCase> heat in heats)
        {
            RunHeat(venue, heat, lastStart, (activity, fraction) => progress(activity, (done + (fraction * heat.Count)) / total));
            done += heat.Count;
        }
    }

    private void RunHeat(Venue venue, List<BenchmarkCase> heat, TimeSpan lastStart, ReportProgress progress)
    {
        var effort = new Effort(venue.Plan, heat);
        bool IsUnfinished() =>
            heat.Any(ledger.IsOpen) && ledger.RoundsSharedBy(heat) < effort.Rounds && _clock.Elapsed < lastStart;
        venue.FailIfChanged(heat);
        if (!IsUnfinished())
        {
            return;
        }

        var prover = new Prover(venue, _probed, (activity, fraction) => progress(activity, fraction * ProvingShare));
        IReadOnlyDictionary<BenchmarkCase, Job> jobs = prover.Prepare(heat.Where(ledger.IsOpen));
        while (IsUnfinished())
        {
            (BenchmarkCase Planned, Job Job)[] open =
            [
                .. heat.Where(ledger.IsOpen)
                    .Select(planned =>
                        (planned, jobs[planned] with { Seconds = ledger.SecondsOf(planned) ?? jobs[planned].Seconds })),
            ];
            int slow = Math.Max(1, open.Count(one => one.Job.Seconds > SlowSeconds));
            int finished = ledger.RoundsSharedBy(heat);
            var playing = open.Where(one => effort.Affords(ledger.RoundsOf(one.Planned), one.Job.Seconds, slow)).ToList();
            if (playing.Count == 0)
            {
                return;
            }

            using var round = new Round(venue, effort, playing);
            RoundRecord? record = round.Play(fraction => progress(
                $"Round {finished + 1} of {effort.Rounds}",
                ProvingShare + ((1 - ProvingShare) * (finished + fraction) / effort.Rounds)));
            venue.FailIfChanged(heat);
            if (record is not null)
            {
                ledger.Add(record with { SatOut = [.. open.Except(playing).Select(one => one.Planned.Id)] });
            }
        }
    }
}
