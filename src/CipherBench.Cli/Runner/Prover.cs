using System.Collections.Concurrent;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Providers.Profiles;
using CipherBench.Cli.Worker.Protocol;

namespace CipherBench.Cli.Runner;

/// <summary>
/// Takes a heat's cases through all that comes before timing: known answers, the budget, and the round trip, whose
/// processes also give the peak memory.
/// </summary>
/// <param name="venue">Where it works.</param>
/// <param name="probed">What the run's earlier probes projected, by <see cref="KeyOf"/>. Its own are added.</param>
/// <param name="progress">Hears how far it is.</param>
internal sealed class Prover(Venue venue, ConcurrentDictionary<BenchmarkCase, Projection> probed, ReportProgress progress)
{
    /// <summary>Inputs share a process, smallest first, unless one holds enough memory to show in the next one's peak.</summary>
    private const long MostHeldWhenShared = 8 * ByteSize.MB;
    private const double SlowReadingSeconds = 5;

    private readonly ConcurrentDictionary<BenchmarkCase, Job> _jobs = [];

    /// <summary>A proof goes both ways, and doesn't depend on whether the timed process is warm.</summary>
    public static BenchmarkCase KeyOf(BenchmarkCase planned) =>
        planned with { Direction = default, Conditions = planned.Conditions.With(Condition.Start, StartMode.Warm) };

    /// <summary>Gives the jobs of the cases that may be timed. The ledger has the reason for each of the others.</summary>
    public IReadOnlyDictionary<BenchmarkCase, Job> Prepare(IEnumerable<BenchmarkCase> cases)
    {
        venue.Workspace.ClearCases();
        Proof[] proofs =
        [
            .. cases.GroupBy(KeyOf, (key, users) => new Proof(key, venue.JobFor(key), [.. users])
                {
                    GivesPeak = !users.All(venue.Plan.RepeatsPeakOf.Contains),
                })
                .OrderBy(proof => proof.Key.Input.Bytes),
        ];
        progress("Checking the providers", 0);
        venue.InParallel(
            proofs.GroupBy(proof => (WorkerSetting.Of(proof.Key), proof.Key.Conditions.Get(Condition.Threads))),
            alike => Probe([.. alike]));

        Array.ForEach(proofs, proof => ChooseReader(proof, proofs));
        Proof[][] tasks =
        [
            .. proofs.Where(proof => proof.Users.Any(venue.Ledger.IsOpen))
                .GroupBy(proof => (WorkerSetting.Of(proof.Key), proof.GivesPeak, proof.RunsAlone ? proof : null))
                .Select(task => task.ToArray())
                .OrderByDescending(task => task.Sum(proof => proof.Seconds)),
        ];

        // Starting a process takes about a fifth of a second.
        static long Milliseconds(Proof[] task) => 200 + (long)(1000 * task.Sum(proof => proof.Seconds));
        (long total, long done) = (tasks.Sum(Milliseconds), 0);
        venue.InParallel(tasks, task =>
        {
            progress($"Proving {task[0].Key.Cipher.Title} ({task[0].Key.Provider})", (double)done / total);
            Prove(task);
            Interlocked.Add(ref done, Milliseconds(task));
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

    /// <summary>Probes the largest input, and scales the projection down to the others.</summary>
    private void Probe(Proof[] proofs)
    {
        Proof largest = proofs[^1];
        double budget = venue.Plan.Budget.TotalSeconds;
        if (!proofs.All(proof => probed.ContainsKey(proof.Key)))
        {
            using IWorker worker = venue.Start(WorkerSetting.Of(largest.Key));
            WorkerReply reply = worker.Ask(new(WorkerStep.Probe) { Job = largest.Job, Ns = budget * 1e9 });
            if (reply.Projection is not { } projection)
            {
                Array.ForEach(proofs, proof => Fail(proof, reply));
                return;
            }

            Array.ForEach(proofs, proof =>
                probed[proof.Key] = projection.Times((proof.Key.Input.Bytes + 1.0) / (largest.Key.Input.Bytes + 1.0)));
        }

        foreach (Proof proof in proofs)
        {
            proof.Projection = probed[proof.Key];
            foreach (BenchmarkCase planned in proof.Users.Where(user => proof.Projection.CostOf(user.Direction) > budget))
            {
                venue.Ledger.Note(
                    planned,
                    CaseStatus.Skipped,
                    $"Projected to take {Roughly(proof.Projection.CostOf(planned.Direction))} with its proof (an estimate), "
                    + $"over the budget of {Roughly(budget)}. Raise --budget to run it.");
            }
        }
    }

    /// <summary>
    /// Where only encryption is timed and decrypting is slow, as with RSA, a faster library reads the ciphertext back.
    /// </summary>
    private void ChooseReader(Proof proof, Proof[] all)
    {
        if (proof.Projection.DecryptSeconds > SlowReadingSeconds
            && !proof.Users.Any(user => user.Direction == Direction.Decrypt && venue.Ledger.IsOpen(user)))
        {
            Proof fastest = all.Where(other => other.Key.Cipher == proof.Key.Cipher && other.Users.Any(venue.Ledger.IsOpen)
                    && ProviderProfile.CaveatOf(other.Key.Cipher.Algorithm, other.Key.Provider) is null)
                .DefaultIfEmpty(proof)
                .MinBy(other => other.Projection.DecryptSeconds / (other.Key.Input.Bytes + 1))!;
            proof.Reader = fastest.Key.Provider;
        }
    }

    private void Prove(Proof[] proofs)
    {
        var setting = WorkerSetting.Of(proofs[0].Key);
        using IWorker first = venue.Start(setting);
        foreach (Proof proof in proofs)
        {
            WorkerReply encrypted = first.Ask(new(WorkerStep.Prove) { Job = proof.Job });
            bool needsAnother = encrypted.Failure is null && (proof.RunsAlone || proof.Reader != setting.Provider);
            using IWorker? second = needsAnother ? venue.Start(setting with { Provider = proof.Reader }) : null;
            WorkerReply decrypted = encrypted.Failure is not null ? encrypted : (second ?? first).Ask(
                new(WorkerStep.Prove) { Job = proof.Job with { Direction = Direction.Decrypt, Provider = proof.Reader } });
            if (decrypted.Failure is not null)
            {
                Fail(proof, decrypted);
                continue;
            }

            foreach (BenchmarkCase planned in proof.Users.Where(venue.Ledger.IsOpen))
            {
                long? peak = (planned.Direction == Direction.Encrypt ? encrypted : decrypted).PeakBytes;
                venue.Ledger.NoteProof(planned, encrypted.CiphertextBytes!.Value, peak);
                _jobs[planned] = proof.Job with
                {
                    Direction = planned.Direction,
                    Conditions = planned.Conditions,
                    Seconds = proof.Projection.SecondsFor(planned.Direction),
                };
            }
        }
    }

    private void Fail(Proof proof, WorkerReply reply) =>
        proof.Users.Where(venue.Ledger.IsOpen).ToList().ForEach(planned => venue.Fail(planned, reply.Failure!));

    /// <summary>One round trip, and the cases that rest on it.</summary>
    private sealed class Proof(BenchmarkCase key, Job job, BenchmarkCase[] users)
    {
        public BenchmarkCase Key => key;

        public Job Job => job;

        public BenchmarkCase[] Users => users;

        public Projection Projection { get; set; } = new(0, 0);

        /// <summary>Gets or sets the provider that decrypts.</summary>
        public string Reader { get; set; } = key.Provider;

        public double Seconds => Projection.EncryptSeconds + (Reader == key.Provider ? Projection.DecryptSeconds : 0);

        /// <summary>Gets whether its peak memory is used, which it isn't where every round takes its own.</summary>
        public bool GivesPeak { get; init; }

        public bool RunsAlone => GivesPeak && PlanChecks.BytesHeldBy(key) > MostHeldWhenShared;
    }
}
