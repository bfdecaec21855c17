using System.Collections.Concurrent;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner.Client;

namespace CipherBench.Cli.Runner.Proving;

/// <summary>
/// Takes a batch's cases through all that comes before timing: known answers, the budget, and the round trip, whose
/// processes also give the peak memory.
/// </summary>
/// <param name="run">Where it works.</param>
/// <param name="projections">What the run has projected so far, for each round trip. Its own are added.</param>
/// <param name="progress">Hears how far it is.</param>
internal sealed class Prover(RunContext run, ConcurrentDictionary<CaseKey, Projection> projections, ReportProgress progress)
{
    /// <summary>Inputs share a process, smallest first, unless one holds enough memory to show in the next one's peak.</summary>
    private const long MostHeldWhenShared = 8 * ByteSize.MB;

    /// <summary>Where only encryption is timed, a decryption this slow is left to a faster library.</summary>
    private const double SlowReadingSeconds = 5;

    private readonly ConcurrentDictionary<CaseKey, Job> _jobs = [];

    /// <summary>Gives the jobs of the cases that may be timed. The measurements have the reason for each of the others.</summary>
    public IReadOnlyDictionary<CaseKey, Job> Prepare(IEnumerable<BenchmarkCase> cases)
    {
        run.Workspace.ClearCases();
        Proof[] proofs =
        [
            .. cases.GroupBy(planned => planned.ToRoundTrip(), (trip, users) => new Proof(run.JobFor(trip), [.. users]))
                .OrderBy(proof => proof.Case.Input.Bytes),
        ];

        progress("Checking the providers", 0);
        run.InParallel(
            proofs.GroupBy(proof => (proof.Setting, proof.Case.Conditions.Get(Condition.Threads))),
            _ => 2 * Batches.BytesOfAWorker,
            alike => CheckProvider([.. alike]));

        Proof[][] processes =
        [
            .. proofs.Where(proof => OpenUsersOf(proof).Length > 0)
                .GroupBy(proof => (proof.Setting, GivesPeak(proof), RunsAlone(proof) ? proof : null))
                .Select(shared => shared.ToArray())
                .OrderByDescending(MillisecondsFor),
        ];
        long total = processes.Sum(MillisecondsFor);
        long done = 0;
        run.InParallel(processes, shared => Batches.BytesOfAWorker + shared.Sum(proof => proof.BytesHeld), shared =>
        {
            progress($"Proving {shared[0].Case.Cipher.Title} ({shared[0].Case.Provider})", (double)done / total);
            Prove(shared);
            Interlocked.Add(ref done, MillisecondsFor(shared));
        });
        return _jobs;
    }

    private static string Roughly(double seconds) => seconds switch
    {
        < 10 => $"{seconds:0.###} s",
        < 600 => $"{seconds:0} s",
        < 36_000 => $"{seconds / 60:0} min",
        _ => $"{seconds / 3600:0} h",
    };

    /// <summary>Checks one provider on its largest input, and scales the projection down to the others.</summary>
    private void CheckProvider(Proof[] proofs)
    {
        Proof largest = proofs[^1];
        string? failure = proofs.All(proof => projections.ContainsKey(proof.Case.Key)) ? null : RunContext.FailureOf(() =>
        {
            using IWorker worker = run.Start(largest.Setting);
            KnownAnswerCheck.Require(worker, largest.Job);
            var projection = Projection.Measure(run, worker, largest.Job);
            foreach (Proof proof in proofs)
            {
                projections[proof.Case.Key] = projection.Times((proof.Case.Input.Bytes + 1.0) / (largest.Case.Input.Bytes + 1.0));
            }
        });

        foreach (Proof proof in proofs)
        {
            FailIf(failure, proof);
            SkipIfOverBudget(proof);
        }
    }

    private void SkipIfOverBudget(Proof proof)
    {
        double budget = run.Plan.Budget.TotalSeconds;
        foreach (BenchmarkCase planned in OpenUsersOf(proof))
        {
            double cost = ProjectionOf(proof).CostOf(planned.Direction);
            if (cost > budget)
            {
                run.Measurements.Note(
                    planned,
                    CaseStatus.Skipped,
                    $"Projected to take {Roughly(cost)} with its proof (an estimate), over the budget of {Roughly(budget)}. "
                    + "Raise --budget to run it.");
            }
        }
    }

    private void Prove(Proof[] proofs)
    {
        using IWorker worker = run.Start(proofs[0].Setting);
        foreach (Proof proof in proofs)
        {
            FailIf(RunContext.FailureOf(() => Prove(worker, proof)), proof);
            File.Delete(proof.Job.Scratch);
        }
    }

    private void Prove(IWorker worker, Proof proof)
    {
        RoundTrip.Encrypt(worker, proof.Job);
        long? encryptionPeak = worker.ReadPeakBytes();
        long? decryptionPeak = Decrypt(worker, proof);
        long ciphertextBytes = new FileInfo(proof.Job.Ciphertext).Length;
        foreach (BenchmarkCase planned in OpenUsersOf(proof))
        {
            long? peak = planned.Direction == Direction.Encrypt ? encryptionPeak : decryptionPeak;
            run.Measurements.NoteProof(planned, ciphertextBytes, peak);
            _jobs[planned.Key] = proof.Job with { Case = planned, Seconds = ProjectionOf(proof).SecondsFor(planned.Direction) };
        }
    }

    /// <summary>Does the second half of a round trip, and gives its peak memory.</summary>
    private long? Decrypt(IWorker encryptor, Proof proof)
    {
        bool isTimed = OpenUsersOf(proof).Any(planned => planned.Direction == Direction.Decrypt);
        if (!isTimed && proof.Job.Algorithm.IsAsymmetric && ProjectionOf(proof).DecryptSeconds > SlowReadingSeconds)
        {
            RoundTrip.DecryptElsewhere(run, proof.Job);
            return null;
        }

        if (!RunsAlone(proof))
        {
            RoundTrip.Decrypt(encryptor, proof.Job);
            return encryptor.ReadPeakBytes();
        }

        // Its memory is free before the next process takes as much.
        encryptor.Dispose();
        using IWorker decryptor = run.Start(proof.Setting);
        RoundTrip.Decrypt(decryptor, proof.Job);
        return decryptor.ReadPeakBytes();
    }

    private void FailIf(string? failure, Proof proof)
    {
        foreach (BenchmarkCase planned in failure is null ? [] : OpenUsersOf(proof))
        {
            run.Fail(planned, failure!);
        }
    }

    private BenchmarkCase[] OpenUsersOf(Proof proof) => [.. proof.Users.Where(run.Measurements.IsOpen)];

    private Projection ProjectionOf(Proof proof) => projections[proof.Case.Key];

    /// <summary>Tells whether a proof's peak memory is used, which it isn't where every round takes its own.</summary>
    private bool GivesPeak(Proof proof) => !proof.Users.All(run.Plan.RepeatsPeakOf.Contains);

    private bool RunsAlone(Proof proof) => GivesPeak(proof) && proof.BytesHeld > MostHeldWhenShared;

    // Starting a process takes about a fifth of a second.
    private long MillisecondsFor(Proof[] proofs) =>
        200 + (long)(1000 * proofs.Select(ProjectionOf).Sum(projection => projection.EncryptSeconds + projection.DecryptSeconds));

    /// <summary>One round trip, and the cases that rest on it.</summary>
    private sealed record Proof(Job Job, BenchmarkCase[] Users)
    {
        public BenchmarkCase Case => Job.Case;

        public WorkerSetting Setting => WorkerSetting.Of(Case);

        public double BytesHeld => PlanChecks.BytesHeldBy(Case);
    }
}
