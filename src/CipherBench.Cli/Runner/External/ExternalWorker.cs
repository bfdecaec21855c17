using System.Diagnostics;
using System.Security.Cryptography;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform.Files;
using CipherBench.Cli.Providers.External;
using CipherBench.Cli.Providers.Verification;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Runner.External;

/// <summary>Carries out the scheduler's steps with an external worker, which only loads, times and hands over output.</summary>
internal sealed class ExternalWorker(ExternalProvider provider, WorkerSetting setting, Func<WorkerChannel> start) : IWorker
{
    private const long LargestProbe = 4 * ByteSize.MB;
    private const double TellingSeconds = 0.02;
    private const double RehearsalNs = 5e6;

    /// <summary>Past this, one more call just for its output costs too much, and a short stand-in is checked.</summary>
    private const double RepeatableSeconds = 0.02;

    private readonly List<ExternalCase> _cases = [];
    private WorkerChannel? _channel;
    private int _loads;

    public bool WasSuspended => _channel is { Worker.WasSuspended: true };

    private WorkerChannel Channel => _channel ??= start();

    private CipherAlgorithm Algorithm => setting.Cipher.Algorithm;

    private long? PeakBytes => provider.IsOneProcess ? Channel.Worker.PeakBytes : null;

    // A compiler counts calls, so many short ones bring full speed soonest.
    private long ShortLength => Algorithm.IsAsymmetric ? 128 : ByteSize.KB;

    public WorkerReply Ask(WorkerRequest request)
    {
        try
        {
            return Do(request);
        }
        catch (Exception failure) when (failure is not OperationCanceledException)
        {
            return Workspace.IsOutOfSpace(failure)
                || failure.Message.Contains("No space left on device", StringComparison.Ordinal)
                ? throw Workspace.Full()
                : new WorkerReply { Failure = failure.Message };
        }
    }

    public void Dispose() => _channel?.Dispose();

    private WorkerReply Do(WorkerRequest request)
    {
        switch (request.Do)
        {
            case WorkerStep.Probe:
                return new WorkerReply { Projection = Probe(request.Job!, request.Ns / 1e9) };
            case WorkerStep.Prove:
                Prove(request.Job!);
                return new WorkerReply { PeakBytes = PeakBytes, CiphertextBytes = new FileInfo(request.Job!.Ciphertext).Length };
            case WorkerStep.Load:
                _cases.Add(Load(request.Job!));
                break;
            case WorkerStep.Warm:
                Warm();
                break;
            case WorkerStep.Time:
                // The protocol has no pause, so a long operation runs whole.
                ExternalCase timed = _cases[request.Case];
                double ns = timed.Job.Pauses ? 0 : request.Ns;
                timed.Wake(ns);
                return new WorkerReply { Slice = timed.Time(ns), PeakBytes = setting.IsCold ? PeakBytes : null };
            default:
                Check(_cases[request.Case]);
                break;
        }

        return new WorkerReply();
    }

    private ExternalCase Load(Job job) =>
        new(Channel, _loads++, new RemoteCipher(provider, Algorithm, Algorithm.KeyRules.Prepare(Algorithm, job.Key).Bytes), job);

    /// <summary>Gives the same job on the start of its input, with the ciphertext written.</summary>
    private Job Shorten(Job job, long length)
    {
        Job shorter = job with { Plaintext = $"{job.Scratch}.{length}", Ciphertext = $"{job.Scratch}.{length}-encrypted" };
        File.WriteAllBytes(shorter.Plaintext, FilePrefix.Read(job.Plaintext, length));
        Prove(shorter with { Direction = Direction.Encrypt });
        return shorter;
    }

    private void Prove(Job job) => ProveOutput(Load(job), job.Ciphertext);

    /// <summary>Stores the output of an encryption, or compares that of a decryption with the plaintext.</summary>
    private static void ProveOutput(ExternalCase one, string ciphertext)
    {
        if (one.Job.Direction == Direction.Encrypt)
        {
            one.WriteOutput(ciphertext);
            RoundTrip.RequireChanged(one.Job.Plaintext, ciphertext);
            return;
        }

        string path = one.Job.Scratch + ".decrypted";
        one.WriteOutput(path);
        using (FileStream decrypted = File.OpenRead(path))
        {
            RoundTrip.Compare(decrypted.CopyTo, one.Job.Plaintext);
        }

        File.Delete(path);
    }

    private Projection Probe(Job job, double budgetSeconds)
    {
        Admission.Require(Algorithm, job.Provider, job.Key);
        long length = new FileInfo(job.Plaintext).Length, size = Math.Min(length, ShortLength);
        Projection Project(double warmUpSeconds)
        {
            Job sample = Shorten(job, size);

            // The known answers went through transform. This shows that the timed path computes the same cipher.
            var reference = new KeyedCipher(Algorithm, Algorithm.DefaultProvider.Name, job.Key, job.Conditions);
            RoundTrip.Decrypt(reference, sample.Plaintext, sample.Ciphertext, job.Scratch);
            ExternalCase[] ways =
                [Load(sample with { Direction = Direction.Encrypt }), Load(sample with { Direction = Direction.Decrypt })];
            Rehearse(ways, warmUpSeconds);
            double SecondsOf(ExternalCase way) => Math.Min(way.Time(0).Ns, way.Time(0).Ns) / 1e9;
            return new Projection(SecondsOf(ways[0]), SecondsOf(ways[1])).Times((length + 1.0) / (size + 1));
        }

        Projection best = Project(0);
        while (size < Math.Min(length, LargestProbe)
            && (best.EncryptSeconds + best.DecryptSeconds) * size / length < TellingSeconds)
        {
            size = Math.Min(size * 16, Math.Min(length, LargestProbe));
            best = Project(0);
        }

        // Young code is slow, so a case isn't skipped before it has been optimised.
        return Math.Max(best.CostOf(Direction.Encrypt), best.CostOf(Direction.Decrypt)) > budgetSeconds
            ? Project(provider.Hello.WarmUpSeconds)
            : best;
    }

    private void Warm()
    {
        const double SlowEnoughToHideFreshPages = 1;
        Rehearse(
            [
                .. _cases.Where(_ => provider.Hello.WarmUpSeconds > 0)
                    .DistinctBy(one => (one.Job.SetsKey, one.Job.Direction, one.Job.Conditions))
                    .Select(one => Load(Shorten(one.Job, ShortLength))),
            ],
            provider.Hello.WarmUpSeconds);
        foreach (ExternalCase one in _cases.Where(one => one.Job.Seconds < SlowEnoughToHideFreshPages))
        {
            one.Time(0);
            one.Wake(Effort.SliceNs);
        }
    }

    private static void Rehearse(ExternalCase[] cases, double seconds)
    {
        // With many cases or a busy machine, the time alone may give too few calls for the last tier of a compiler.
        const int LeastCalls = 600, MostOvertime = 3;
        long[] calls = new long[cases.Length];
        double Limit() => seconds * (calls.Any(made => made < LeastCalls) ? MostOvertime : 1);
        for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < Limit();)
        {
            calls = [.. cases.Zip(calls, (one, made) => made + one.Time(RehearsalNs).Operations)];
        }
    }

    private void Check(ExternalCase timed)
    {
        bool isCheap = timed.Job.Conditions.Get(Condition.Io) == IoStyle.Memory || timed.Job.Seconds < RepeatableSeconds;
        ExternalCase one = isCheap ? timed : Load(Shorten(timed.Job, ShortLength));
        string last = one.Job.Scratch + ".last";
        try
        {
            ProveOutput(one, last);
            if (one.Job.Direction == Direction.Encrypt)
            {
                Prove(one.Job with { Direction = Direction.Decrypt, Ciphertext = last });
                File.Delete(last);
            }
        }
        catch (CryptographicException cause)
        {
            throw new InvalidOperationException($"Its output was wrong by the end of the timing. {cause.Message}");
        }
    }
}
