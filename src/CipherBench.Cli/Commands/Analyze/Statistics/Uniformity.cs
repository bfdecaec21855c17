using MathNet.Numerics;
using MathNet.Numerics.Distributions;

namespace CipherBench.Cli.Commands.Analyze.Statistics;

/// <summary>Tests of a histogram of all 8-bit or all 16-bit values, with at least one sample in it.</summary>
internal static class Uniformity
{
    public const int Values = 256;

    // From this many samples for each value on, the entropy's distribution is its limit, to eight decimal places.
    private const long ManySamples = 4096;

    public static bool IsHistogram(IReadOnlyList<long> counts) => counts.Count == Values && counts.All(count => count >= 0);

    public static void Count(ReadOnlySpan<byte> bytes, long[] histogram)
    {
        foreach (byte value in bytes)
        {
            histogram[value]++;
        }
    }

    /// <summary>
    /// Judges Shannon's entropy, in bits a sample. Random data falls short of its depth, and the more so the shorter it is.
    /// </summary>
    public static Check Entropy(IReadOnlyList<long> histogram)
    {
        long samples = histogram.Sum();
        double bits = Math.Log2(histogram.Count);
        double entropy = histogram.Where(count => count > 0).Sum(count => count * Math.Log2((double)samples / count)) / samples;
        SkewedCount shortfall = Shortfall(samples, histogram.Count);
        double expected = Math.Max(0, bits - shortfall.Mean);
        if (samples < Check.FewestSamples)
        {
            return Check.Of(samples, entropy, expected, null, null, 1);
        }

        if (histogram.Count > Values)
        {
            double chance = shortfall.ChanceOfAtLeast(bits - entropy);
            return Check.Of(samples, entropy, expected, bits - shortfall.Critical(), null, chance);
        }

        double rate = shortfall.Mean / shortfall.Variance;
        double shape = shortfall.Mean * rate;
        double pValue = SpecialFunctions.GammaUpperRegularized(shape, rate * Math.Max(0, bits - entropy));
        return Check.Of(samples, entropy, expected, bits - Gamma.InvCDF(shape, rate, 1 - Check.Alpha), null, pValue);
    }

    /// <summary>Judges Pearson's chi-square. The p-value is the upper tail, but counts too even to be random fail too.</summary>
    public static Check ChiSquare(IReadOnlyList<long> histogram)
    {
        long samples = histogram.Sum();
        int freedom = histogram.Count - 1;
        double even = (double)samples / histogram.Count;
        double value = histogram.Sum(count => (count - even) * (count - even)) / even;
        if (samples < Check.FewestSamples)
        {
            return Check.Of(samples, value, freedom, null, null, 1);
        }

        Check check;
        double lowerTail;
        if (histogram.Count > Values)
        {
            // Each pair of equal samples adds 2 / even.
            double variance = 2.0 * freedom * (samples - 1) / samples;
            var random = new SkewedCount(freedom, variance, variance * (4 + (2 / even)));
            check = Check.Of(samples, value, freedom, null, random.Critical(), random.ChanceOfAtLeast(value));
            lowerTail = random.ChanceOfAtMost(value);
        }
        else
        {
            double pValue = SpecialFunctions.GammaUpperRegularized(freedom / 2.0, value / 2);
            check = Check.Of(samples, value, freedom, null, ChiSquared.InvCDF(freedom, 1 - Check.Alpha), pValue);
            lowerTail = 1 - pValue;
        }

        return lowerTail < Check.FailingChance ? check with { Verdict = Verdict.Fail } : check;
    }

    /// <summary>Gives the moments of how far the entropy of random samples falls short of their depth.</summary>
    /// <remarks>
    /// The shortfall is a sum of one term for each value, whose count is binomial. The counts add up to a fixed
    /// total, which takes out of each term the part that is linear in the count.
    /// </remarks>
    private static SkewedCount Shortfall(long samples, int values)
    {
        double scale = 1 / (samples * Math.Log(2));
        if (samples >= ManySamples * values)
        {
            double shape = (values - 1) / 2.0;
            return new(shape * scale, shape * scale * scale, 2 * shape * Math.Pow(scale, 3));
        }

        var counts = new Binomial(1.0 / values, (int)samples);
        int[] likely = [.. Enumerable.Range(0, (int)Math.Min(samples, (2 * counts.Mean) + 50) + 1)];
        double Average(Func<int, double> of) => likely.Sum(count => counts.Probability(count) * of(count));
        double Excess(int count) => count - counts.Mean;
        double Term(int count) => scale * ((count == 0 ? 0 : count * Math.Log(count / counts.Mean)) - Excess(count));

        double mean = Average(Term);
        double slope = Average(count => Term(count) * Excess(count)) / counts.Variance;
        double Moment(int power) => Average(count => Math.Pow(Term(count) - mean - (slope * Excess(count)), power));
        return new(values * mean, values * Moment(2), values * Moment(3));
    }
}
