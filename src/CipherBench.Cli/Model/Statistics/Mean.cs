using CipherBench.Cli.Model.Values;
using MathNet.Numerics.Distributions;
using MathNet.Numerics.Statistics;

namespace CipherBench.Cli.Model.Statistics;

internal static class Mean
{
    /// <summary>Gives the mean of two or more independent values, with Student's interval.</summary>
    public static Estimate Of(IReadOnlyCollection<double> values)
    {
        (double mean, double deviation) = values.MeanStandardDeviation();
        double margin = StudentT.InvCDF(0, 1, values.Count - 1, 0.975) * deviation / Math.Sqrt(values.Count);
        return new Estimate(mean, mean - margin, mean + margin);
    }
}
