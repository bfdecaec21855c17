using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform.Files;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Worker;

/// <summary>A case that is set up in a worker, and times one slice whenever its turn comes.</summary>
[SuppressMessage("Design", "CA1001", Justification = "It lives as long as its process.")]
internal sealed class LiveCase
{
    /// <summary>About how long a call of the warm-up should take, so that many fit in.</summary>
    private const double RehearsalSeconds = 0.0002;

    /// <summary>A worker that wakes has cold caches, so it runs untimed for this long before a slice.</summary>
    private const double WakingNs = 250_000;

    /// <summary>A move can put the caller on its helper's processor, and Linux may leave them there for a 4 ms tick.</summary>
    private const double WakingThreadsNs = 10e6;

    /// <summary>Past this, one more call just for its output costs too much, and the short stand-in is checked.</summary>
    private const double RepeatableSeconds = 0.005;

    private readonly KeyedCipher _cipher;
    private readonly Job _job;
    private readonly SliceMeter _meter;
    private readonly Workload _workload;
    private readonly long _outputLength;
    private (Job Job, Workload Workload) _rehearsal;
    private double _operationNs = double.PositiveInfinity;

    public LiveCase(KeyedCipher cipher, Job job, SliceMeter meter)
    {
        (_cipher, _job, _meter) = (cipher, job, meter);
        _workload = job.SetsKey
            ? new KeySetupWorkload(cipher, job.Plaintext)
            : Workload.Create(cipher, job.Direction, job.Source, job.Scratch);
        _outputLength = new FileInfo(job.Expected).Length;
        _rehearsal = (job, _workload);

        // Compiles the loop, which a cold call must not pay for.
        Repeat(0);
        Paused = job.Pauses ? new PausingOperation((StreamWorkload)_workload, () => Repeat(1), meter) : null;
    }

    public bool IsWarm { get; private set; }

    public PausingOperation? Paused { get; }

    /// <summary>Gets what tells apart the cases that run different code.</summary>
    public string Kind => $"{_job.SetsKey} {(int)_job.Direction} {_job.Conditions.GetHashCode()}";

    /// <summary>Gives a quick call that runs the same code: the case itself, or the same on the start of its input.</summary>
    public Workload CreateRehearsal()
    {
        // Long enough to take a cipher through its widest kernel. RSA has none, and pays dearly for every block.
        long least = _cipher.Algorithm.IsAsymmetric ? 128 : 8 * ByteSize.KB;
        long length = new FileInfo(_job.Plaintext).Length;
        long shorter = Math.Max(least, (long)(length * Math.Min(1, RehearsalSeconds / _job.Seconds)));
        if (shorter < length / 2)
        {
            Job job = _job with { Plaintext = _job.Scratch + ".short", Ciphertext = _job.Scratch + ".short-encrypted" };
            File.WriteAllBytes(job.Plaintext, FilePrefix.Read(_job.Plaintext, shorter));
            RoundTrip.Encrypt(_cipher, job.Plaintext, job.Ciphertext, job.Scratch);
            _rehearsal = (job, Workload.Create(_cipher, job.Direction, job.Source, job.Scratch));
        }

        return _rehearsal.Workload;
    }

    /// <summary>Ends the warm-up. A first call on the whole input pays for fresh pages, which no slice should.</summary>
    public void Settle()
    {
        const double SlowEnoughToHideThat = 1;
        IsWarm = true;
        if (Paused is null && _job.Seconds < SlowEnoughToHideThat)
        {
            Untimed(1);
        }
    }

    public Slice Time(double ns, int processor = 0)
    {
        if (Paused is not null)
        {
            return Paused.Continue(ns, processor);
        }

        Processors.MoveTo(processor);

        // Twice, because the first call's time is a poor guide to how many calls fit.
        bool hasHelpers = _job.Conditions.Get(Condition.Threads) > 1;
        for (int pass = 0; pass < 2 && _operationNs < (hasHelpers ? WakingThreadsNs : ns); pass++)
        {
            Untimed(CallsIn((hasHelpers ? WakingThreadsNs : WakingNs) / 2));
        }

        long calls = CallsIn(ns);
        if (IsWarm)
        {
            _workload.ForgetOutput();
        }

        _meter.Start();
        Repeat(calls);
        Slice slice = _meter.Stop(calls);
        _operationNs = IsWarm ? (slice.Ns - (slice.LostNs ?? 0)) / calls : _operationNs;
        return slice;
    }

    /// <summary>Throws if the cipher has stopped giving the right bytes since its proof.</summary>
    public void Check()
    {
        (Job job, Workload workload) = _workload.KeepsOutput || _job.Seconds < RepeatableSeconds ? (_job, _workload) : _rehearsal;
        try
        {
            RoundTrip.CheckLast(_cipher, workload, job.Direction, job.Plaintext, job.Scratch);
        }
        catch (CryptographicException cause)
        {
            throw new InvalidOperationException($"Its output was wrong by the end of the timing. {cause.Message}");
        }
    }

    private long CallsIn(double ns) => (long)Math.Max(1, Math.Round(ns / _operationNs));

    private void Untimed(long calls)
    {
        long start = Stopwatch.GetTimestamp();
        Repeat(calls);
        _operationNs = Math.Max(1, Stopwatch.GetElapsedTime(start).TotalNanoseconds / calls);
    }

    // Called too few times to be promoted, so it is optimised from the start, like the loops that BenchmarkDotNet generates.
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void Repeat(long calls)
    {
        for (long call = 0; call < calls; call++)
        {
            // A call that stops early must not set a record.
            if (_workload.Run() is var length && length != _outputLength)
            {
                throw WrongLength(length);
            }
        }
    }

    private InvalidOperationException WrongLength(long length) =>
        new($"A timed call gave {length} bytes, and the proved one gave {_outputLength}.");
}
