using MathNet.Numerics.Distributions;

namespace CipherBench.Cli.Commands.Analyze.Statistics;

/// <summary>How a figure compares with what random data gives.</summary>
internal enum Verdict
{
    /// <summary>Inside the range of 95% of random data.</summary>
    Pass,

    /// <summary>Outside that range, as one test in twenty is by chance, but not far outside.</summary>
    Borderline,

    /// <summary>Random data comes this far out about once in a million tests, or less.</summary>
    Fail,

    /// <summary>There is too little data to tell.</summary>
    TooSmall,

    /// <summary>The data may not be what the cipher gave, so it isn't judged.</summary>
    None,
}

/// <summary>A figure beside what random data of the same size gives.</summary>
/// <param name="Value">The figure.</param>
/// <param name="Expected">What random data typically gives.</param>
/// <param name="Low">The lower critical value at α = 0.05, if the test has one.</param>
/// <param name="High">The upper critical value at α = 0.05, if the test has one.</param>
/// <param name="PValue">The chance that random data comes at least this far out; null if there is too little data.</param>
/// <param name="Verdict">The judgement.</param>
internal sealed record Check(double Value, double Expected, double? Low, double? High, double? PValue, Verdict Verdict)
{
    public const double Alpha = 0.05;

    /// <summary>A report holds hundreds of tests, so failing at α itself would brand every sound cipher.</summary>
    public const double FailingChance = 1e-6;

    /// <summary>With fewer samples than byte values, the distributions that the tests rely on don't hold.</summary>
    public const int FewestSamples = 256;

    public static Check Of(long samples, double value, double expected, double? low, double? high, double pValue)
    {
        if (samples < FewestSamples)
        {
            return new Check(value, expected, null, null, null, Verdict.TooSmall);
        }

        Verdict verdict = pValue < FailingChance
            ? Verdict.Fail
            : value < low || value > high ? Verdict.Borderline : Verdict.Pass;
        return new Check(value, expected, low, high, pValue, verdict);
    }

    /// <summary>Judges, on both sides, a figure that is normally distributed for random data.</summary>
    public static Check OfNormal(long samples, double value, double mean, double deviation)
    {
        double margin = Normal.InvCDF(0, deviation, 1 - (Alpha / 2));
        return Of(samples, value, mean, mean - margin, mean + margin, 2 * Normal.CDF(0, deviation, -Math.Abs(value - mean)));
    }

    /// <summary>Keeps the figure, and drops all that judges it.</summary>
    public Check WithoutVerdict() => new(Value, Expected, null, null, null, Verdict.None);

    /// <summary>Judges a group of tests as one. Borderline figures are expected in a group, so they pass.</summary>
    public static Verdict Overall(IEnumerable<Check> checks)
    {
        HashSet<Verdict> verdicts = [.. checks.Select(check => check.Verdict).Where(verdict => verdict != Verdict.TooSmall)];
        return verdicts.Count == 0 ? Verdict.TooSmall
            : verdicts.Contains(Verdict.None) ? Verdict.None
            : verdicts.Contains(Verdict.Fail) ? Verdict.Fail
            : Verdict.Pass;
    }
}
