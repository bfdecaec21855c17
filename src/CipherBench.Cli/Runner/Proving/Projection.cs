using System.Security.Cryptography;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner.Client;
using CipherBench.Cli.Worker.Meters;

namespace CipherBench.Cli.Runner.Proving;

/// <summary>An estimate of one operation each way. It decides what is run, and is never shown as a result.</summary>
internal sealed record Projection(double EncryptSeconds, double DecryptSeconds)
{
    private const int OperationsInBudget = 5;
    private const long LargestSample = ByteSize.MB;
    private const int Growth = 16;
    private const double TellingSeconds = 0.01;

    /// <summary>Times ever longer starts of a job's input, until one is long enough to scale up from.</summary>
    /// <remarks>On the way it checks the worker's clock, and that the timed calls compute what the known answers did.</remarks>
    public static Projection Measure(RunContext run, IWorker worker, Job job)
    {
        long length = job.Case.Input.Bytes;
        long longest = Math.Min(length, LargestSample);
        long size = Math.Min(length, job.Algorithm.IsAsymmetric ? 128 : ByteSize.KB);
        Job bare = WithKeySet(job);
        Job sample = RoundTrip.Shorten(worker, bare, size);
        int[] shortest = LoadBothWays(worker, sample);
        worker.CheckClock(shortest[0]);

        int[] ways = shortest;
        Projection one = Time(worker, ways);
        while (size < longest && (one.EncryptSeconds + one.DecryptSeconds) < TellingSeconds)
        {
            size = Math.Min(size * Growth, longest);
            sample = RoundTrip.Shorten(worker, bare, size);
            ways = LoadBothWays(worker, sample);
            one = Time(worker, ways);
        }

        RequireReadable(run, sample);

        // Young code is several times slower than it will be, so a case isn't skipped before it has been optimised.
        double scale = (length + 1.0) / (size + 1);
        if (one.Times(scale).MostCost > run.Plan.Budget.TotalSeconds)
        {
            worker.Warm(shortest);
            one = Time(worker, ways);
        }

        return one.Times(scale);
    }

    private double MostCost => Math.Max(CostOf(Direction.Encrypt), CostOf(Direction.Decrypt));

    public double SecondsFor(Direction direction) => direction == Direction.Encrypt ? EncryptSeconds : DecryptSeconds;

    /// <summary>Gives what counts against a case's budget: its proof, which goes both ways, and a few operations.</summary>
    public double CostOf(Direction direction) => EncryptSeconds + DecryptSeconds + (OperationsInBudget * SecondsFor(direction));

    public Projection Times(double share) => new(EncryptSeconds * share, DecryptSeconds * share);

    // Setting the key doesn't grow with the input, so it is left out where the worker can.
    private static Job WithKeySet(Job job)
    {
        BenchmarkCase inMemory = job.Case with { Conditions = job.Case.Conditions.With(Condition.Io, IoStyle.Memory) };
        return PlanChecks.WhatTheWorkerLacks(inMemory) is null ? job with { Case = inMemory } : job;
    }

    private static int[] LoadBothWays(IWorker worker, Job job) =>
        [worker.Load(job.In(Direction.Encrypt)), worker.Load(job.In(Direction.Decrypt))];

    private static Projection Time(IWorker worker, int[] ways)
    {
        // Less any wait for the processor, or a busy machine would skip cases that an idle one runs.
        double Seconds(int number) =>
            worker.Time(number, new TimingRequest(Calls: 1, Slices: 2)).Slices.Min(slice => slice.Ns - slice.LostNs) / 1e9;

        return new Projection(Seconds(ways[0]), Seconds(ways[1]));
    }

    // Known answers are short, and leave a wide kernel untried.
    private static void RequireReadable(RunContext run, Job sample)
    {
        try
        {
            RoundTrip.DecryptElsewhere(run, sample);
        }
        catch (CryptographicException cause) when (sample.Algorithm.IsBuiltIn)
        {
            throw KnownAnswerCheck.NotIt(sample.Algorithm, $"another provider can't read what it wrote. {cause.Message.TrimEnd('.')}");
        }
    }
}
