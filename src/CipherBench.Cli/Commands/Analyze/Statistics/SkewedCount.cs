using MathNet.Numerics;
using MathNet.Numerics.RootFinding;

namespace CipherBench.Cli.Commands.Analyze.Statistics;

/// <summary>A Poisson count, stretched and shifted to have a statistic's mean, variance and third central moment.</summary>
/// <remarks>
/// Most 16-bit pictures have too few pixels for each value to come up. Chi-square and entropy then only count rare repeats,
/// and their usual distributions would fail random data. This one fits there, and tends to those as the data grows.
/// </remarks>
internal sealed record SkewedCount(double Mean, double Variance, double ThirdMoment)
{
    private double Step => ThirdMoment / Variance;

    private double MeanCount => Variance / (Step * Step);

    public double ChanceOfAtLeast(double value)
    {
        double count = CountOf(value);
        return count <= 0 ? 1 : SpecialFunctions.GammaLowerRegularized(count, MeanCount);
    }

    public double ChanceOfAtMost(double value) => 1 - ChanceOfAtLeast(value + Step);

    /// <summary>Gives the value that is reached with the chance α.</summary>
    public double Critical() => Bisection.FindRoot(
        value => ChanceOfAtLeast(value) - Check.Alpha,
        Mean,
        Mean + (10 * Math.Sqrt(Variance)),
        accuracy: 1e-7,
        maxIterations: 200);

    private double CountOf(double value) => MeanCount + ((value - Mean) / Step);
}
