using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Reports;

/// <summary>Words a ratio and the range that a claim expects of it.</summary>
internal static class ComparisonText
{
    private const int UsualDecimals = 2, MostDecimals = 4;

    public static string Sentence(ComparisonResult comparison) =>
        $"{Subject(comparison)}: {Ratio(comparison).FullText}, where the claim expects {Expected(comparison)}.";

    public static string Subject(ComparisonResult comparison) => comparison.Measure == Measure.BruteForce
        ? $"Projected search time of {comparison.Label}"
        : $"{Words.Capital(Names.Of(comparison.Measure).Replace('-', ' '))} of {comparison.Label}";

    public static string Expected(ComparisonResult comparison) => comparison.Most is { } most
        ? $"{Write(comparison.Least, comparison)}× to {Write(most, comparison)}×"
        : $"over {Write(comparison.Least, comparison)}×";

    public static Cell Ratio(ComparisonResult comparison) => comparison.Ratio is { } ratio
        ? new Cell($"{Write(ratio.Value, comparison)}×", ratio.Value)
        {
            Detail = ratio.Low == ratio.High ? null : $"({Write(ratio.Low, comparison)}–{Write(ratio.High, comparison)})",
        }
        : Cell.Missing;

    /// <summary>Writes a figure of a comparison, with more decimals if its ratio or interval would round to a bound.</summary>
    private static string Write(double figure, ComparisonResult comparison)
    {
        double[] measured = comparison.Ratio is { } ratio ? [ratio.Value, ratio.Low, ratio.High] : [];
        double[] bounds = comparison.Most is { } most ? [comparison.Least, most] : [comparison.Least];
        bool Blurs(Func<double, string> write) =>
            measured.Any(value => bounds.Any(bound => value != bound && write(value) == write(bound)));

        Func<double, string> format = value => Numbers.Ratio(value).TrimEnd('×');
        foreach (int decimals in Enumerable.Range(UsualDecimals, MostDecimals - UsualDecimals + 1))
        {
            format = Blurs(format) ? value => Numbers.Fixed(value, decimals) : format;
        }

        return format(figure);
    }
}
