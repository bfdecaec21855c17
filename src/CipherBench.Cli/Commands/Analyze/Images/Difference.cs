using CipherBench.Cli.Commands.Analyze.Statistics;
using MathNet.Numerics;
using MathNet.Numerics.Distributions;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>How one channel differs between two encrypted images, judged against two images of random pixels.</summary>
/// <param name="Npcr">The percentage of pixels that differ.</param>
/// <param name="Uaci">The mean size of the difference, as a percentage of the largest value.</param>
internal sealed record Difference(Check Npcr, Check Uaci)
{
    public static IReadOnlyList<Difference> Between(Picture first, byte[] second) =>
        [.. Enumerable.Range(0, first.Channels).Select(channel => Between(first, second, channel))];

    public static Difference Judge(long pixels, long changed, long distance, int largest = byte.MaxValue) =>
        new(JudgeNpcr(pixels, changed, largest), JudgeUaci(pixels, distance, largest));

    public IEnumerable<Check> Checks() => [Npcr, Uaci];

    public Difference WithoutVerdicts() => new(Npcr.WithoutVerdict(), Uaci.WithoutVerdict());

    private static Difference Between(Picture first, byte[] secondBytes, int channel)
    {
        Picture second = first with { Bytes = secondBytes };
        int samples = first.Samples;
        long changed = 0;
        long distance = 0;
        for (int at = channel; at < samples; at += first.Channels)
        {
            // Without branches, which random data would mispredict half of the time.
            int difference = first[at] - second[at];
            int size = (difference ^ (difference >> 31)) - (difference >> 31);
            distance += size;
            changed += -size >>> 31;
        }

        return Judge(first.Pixels, changed, distance, first.Largest);
    }

    private static Check JudgeNpcr(long pixels, long changed, double largest)
    {
        double values = largest + 1;
        double mean = 100 * largest / values;
        double deviation = 100 * Math.Sqrt(largest / pixels) / values;

        // Papers take the critical value from the normal curve. Far out, Poisson's tail for the equal pixels is truer.
        double pValue = changed == pixels ? 1 : SpecialFunctions.GammaLowerRegularized(pixels - changed, pixels / values);
        return Check.Of(pixels, 100.0 * changed / pixels, mean, Normal.InvCDF(mean, deviation, Check.Alpha), null, pValue);
    }

    private static Check JudgeUaci(long pixels, long distance, double largest)
    {
        double values = largest + 1;
        double mean = (largest + 2) / (3 * values);
        double meanSquare = (largest + 2) / (6 * largest);
        double deviation = Math.Sqrt((meanSquare - (mean * mean)) / pixels);
        return Check.OfNormal(pixels, 100 * distance / largest / pixels, 100 * mean, 100 * deviation);
    }
}
