using System.Diagnostics;
using System.Runtime;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Runner.KeySearching;

/// <summary>Finds a planted key by trying every value of its unknown bits with the real cipher, key set-up included.</summary>
/// <remarks>
/// The search goes on after the key has turned up. That makes its length predictable, and shows whether other keys fit too.
/// </remarks>
internal static class KeySearch
{
    // The candidates are timed in 2^4 equal slices, whose spread gives the interval.
    private const int SliceBits = 4;
    private const int MostUnknownBits = 40;

    public static readonly TimeSpan DefaultDuration = TimeSpan.FromSeconds(2);

    // The runtime waits 100 ms before it optimises hot code, so a longer silence means that it has finished.
    private static readonly TimeSpan CompilerSilence = TimeSpan.FromMilliseconds(250);

    /// <summary>Tells whether trying keys is the way to attack a cipher. RSA's limit is factoring.</summary>
    public static bool AppliesTo(CipherChoice cipher) => !cipher.Algorithm.IsAsymmetric;

    /// <summary>
    /// Searches for about <paramref name="duration"/>, after a short probe that warms the code and sizes the search.
    /// </summary>
    public static KeySearchResult Run(
        CipherChoice cipher,
        CipherProvider provider,
        TimeSpan duration,
        Action<double>? progress,
        CancellationToken cancellation)
    {
        if (!AppliesTo(cipher))
        {
            throw new InputException($"{cipher.Title} has no key search: its limit is factoring. Name a symmetric cipher.");
        }

        var subject = new Subject(cipher, provider);
        int mostBits = Math.Min(cipher.KeyBits, MostUnknownBits);
        double rate = Probe(subject, mostBits, duration, cancellation);
        int unknownBits = (int)Math.Clamp(Math.Round(Math.Log2(rate * duration.TotalSeconds)), SliceBits, mostBits);
        return Search(subject, unknownBits, progress, cancellation);
    }

    public static KeySearchResult Search(
        Subject subject, int unknownBits, Action<double>? progress, CancellationToken cancellation)
    {
        var planted = new PlantedKey(subject, unknownBits, Random.Shared);
        long slice = 1L << (unknownBits - SliceBits);
        double[] seconds = new double[1 << SliceBits];
        for (int index = 0; index < seconds.Length; index++)
        {
            seconds[index] = Time(planted, index * slice, slice, cancellation);
            progress?.Invoke((index + 1.0) / seconds.Length);
        }

        // On the log scale, so that one slice that was held up can't push the lower end below zero.
        var logs = Mean.Of([.. seconds.Select(value => Math.Log(value))]);
        double margin = Math.Exp(logs.High - logs.Value);
        double rate = (1L << unknownBits) / seconds.Sum();
        return new KeySearchResult
        {
            KeyBits = subject.Cipher.KeyBits,
            UnknownBits = unknownBits,
            Threads = AllCores.Count,
            KeysTried = 1L << unknownBits,
            KeysThatFit = planted.KeysThatFit,
            PlantedKey = Convert.ToHexStringLower(planted.Key),
            FoundKey = planted.Found is { } found ? Convert.ToHexStringLower(found) : null,
            Seconds = seconds.Sum(),
            KeysPerSecond = new Estimate(rate, rate / margin, rate * margin),
        };
    }

    // Runs until the code is fully compiled, or for the duration at most, and gives the rate of the fastest batch.
    private static double Probe(Subject subject, int mostBits, TimeSpan duration, CancellationToken cancellation)
    {
        var planted = new PlantedKey(subject, mostBits, Random.Shared);
        planted.Try(0, 1, cancellation);
        var clock = Stopwatch.StartNew();
        (long compiled, TimeSpan compiledAt) = (0, TimeSpan.Zero);
        double fastest = 0;
        long count = Math.Min(AllCores.Count, 1L << mostBits);
        do
        {
            double seconds = Time(planted, 0, count, cancellation);
            fastest = Math.Max(fastest, count / seconds);
            count = seconds < CompilerSilence.TotalSeconds / 8 ? Math.Min(2 * count, 1L << mostBits) : count;
            if (JitInfo.GetCompiledMethodCount() is var now && now != compiled)
            {
                (compiled, compiledAt) = (now, clock.Elapsed);
            }
        }
        while (clock.Elapsed < duration && clock.Elapsed - compiledAt < CompilerSilence);
        return fastest;
    }

    private static double Time(PlantedKey planted, long first, long count, CancellationToken cancellation)
    {
        long start = Stopwatch.GetTimestamp();
        planted.Try(first, count, cancellation);
        return Math.Max(1, Stopwatch.GetTimestamp() - start) / (double)Stopwatch.Frequency;
    }
}
