using System.Globalization;

namespace CipherBench.Cli.Commands.Analyze.Strength;

/// <summary>Writes numbers that are known only as powers of ten, however large.</summary>
internal static class Magnitudes
{
    private static readonly (string Name, double PerYear)[] Units =
        [("years", 1), ("days", 365.25), ("hours", 8766), ("minutes", 525_960), ("seconds", 31_557_600)];

    /// <summary>Writes two figures: "4.2", "1,500", "3.7e63".</summary>
    public static string Number(double log10)
    {
        if (log10 is > -2 and < 6)
        {
            double step = Math.Pow(10, Math.Floor(log10) - 1);
            return (Math.Round(Math.Pow(10, log10) / step) * step).ToString("#,0.###", CultureInfo.InvariantCulture);
        }

        double exponent = Math.Floor(log10);
        double mantissa = Math.Round(Math.Pow(10, log10 - exponent), 1);
        return mantissa < 10
            ? FormattableString.Invariant($"{mantissa:0.0}e{exponent:0}")
            : FormattableString.Invariant($"1.0e{exponent + 1:0}");
    }

    /// <summary>Writes a time in the largest unit of which it has at least two: "3.7e63 years", "14 hours".</summary>
    public static string Time(double log10Years)
    {
        (string name, double perYear) =
            Units.FirstOrDefault(unit => log10Years + Math.Log10(unit.PerYear) >= Math.Log10(2), Units[^1]);
        return $"{Number(log10Years + Math.Log10(perYear))} {name}";
    }
}
