using CipherBench.Cli.Model.Values;
using MathNet.Numerics.Distributions;
using Perfolizer.Mathematics.QuantileEstimators;
using Pragmastat;

namespace CipherBench.Cli.Model.Statistics;

/// <summary>Medians and ratios of positive measurements, given as one array of samples per round.</summary>
/// <remarks>
/// Intervals are made on the log scale from the Maritz-Jarrett standard error of a median and Student's t. With several
/// rounds each round counts once, through its median, because samples from one process share that process's luck.
/// </remarks>
internal static class Timings
{
    /// <summary>One round can't see the noise between processes, so a smaller difference is too close to call.</summary>
    public const double SingleRoundMargin = 0.15;

    private const double UpperQuantile = 0.975;

    public static double Median(IEnumerable<double> values) => SimpleQuantileEstimator.Instance.Median(new Sample([.. values]));

    public static Estimate Summarize(IReadOnlyList<IReadOnlyList<double>> rounds)
    {
        double median = Median(rounds.Select(Median));
        Spread spread = SpreadOf(rounds);
        return Around(median, Quantile(spread.Freedom) * Math.Sqrt(spread.Variance));
    }

    /// <summary>
    /// Gives the first median over the second. The interval is at least the single-round margin where that applies.
    /// </summary>
    public static Estimate Ratio(IReadOnlyList<IReadOnlyList<double>> numerator, IReadOnlyList<IReadOnlyList<double>> denominator)
    {
        (Spread top, Spread bottom) = (SpreadOf(numerator), SpreadOf(denominator));
        double variance = top.Variance + bottom.Variance;

        // Welch and Satterthwaite's degrees of freedom.
        double shares = (top.Variance * top.Variance / top.Freedom) + (bottom.Variance * bottom.Variance / bottom.Freedom);
        double freedom = shares == 0 ? 1 : variance * variance / shares;
        double least = numerator.Count == 1 || denominator.Count == 1 ? Math.Log(1 + SingleRoundMargin) : 0;
        return Around(
            Median(numerator.Select(Median)) / Median(denominator.Select(Median)),
            Math.Max(least, Quantile(freedom) * Math.Sqrt(variance)));
    }

    private static Spread SpreadOf(IReadOnlyList<IReadOnlyList<double>> rounds)
    {
        double[] logs = [.. (rounds.Count == 1 ? rounds[0] : rounds.Select(Median)).Select(value => Math.Log(value))];
        if (logs.Min() == logs.Max())
        {
            return new Spread(0, 1);
        }

        // Centred, because the estimator subtracts two moments that would otherwise be large and nearly equal.
        double centre = Median(logs);
        double error = HarrellDavisQuantileEstimator.Instance
            .QuantileConfidenceIntervalEstimator(new Sample([.. logs.Select(log => log - centre)]), 0.5)
            .StandardError;
        return new Spread(error * error, logs.Length - 1);
    }

    private static double Quantile(double freedom) => StudentT.InvCDF(0, 1, Math.Max(1, freedom), UpperQuantile);

    private static Estimate Around(double value, double logMargin) =>
        new(value, value * Math.Exp(-logMargin), value * Math.Exp(logMargin));

    private readonly record struct Spread(double Variance, double Freedom);
}
