using CipherBench.Cli.Commands.Analyze.Statistics;
using CipherBench.Cli.Documents;

namespace CipherBench.Cli.Commands.Analyze.Reports;

/// <summary>How the analysis reports word and colour a statistical test.</summary>
internal static class Judgements
{
    public const string Mac =
        "A MAC (message authentication code) is a keyed checksum that shows whether a ciphertext was changed.";

    public const string NoProof =
        "Passing proves no security: many broken ciphers pass every one of these tests. Only a failure tells you something.";

    public const string Chance =
        "One test in twenty falls outside its 95% range by chance, and is marked *. "
        + "A test fails only where random data would come that far out about once in a million.";

    public static Cell CellOf(Verdict verdict) => new(
        verdict switch
        {
            Verdict.Pass => "pass",
            Verdict.Borderline => "pass *",
            Verdict.Fail => "fail",
            Verdict.None => "no verdict",
            _ => "too little data",
        },
        (int)verdict,
        verdict switch { Verdict.Fail => Tone.Bad, Verdict.TooSmall or Verdict.None => Tone.Muted, _ => Tone.Good });

    public static Cell Plain(Check? check, int decimals) => Cell.Of(check?.Value, value => Fixed(value, decimals));

    /// <summary>Shows a figure, marked if it is outside its range.</summary>
    public static Cell Marked(Check? check, int decimals) => check is null
        ? Cell.Missing
        : new Cell(Fixed(check.Value, decimals), check.Value, check.Verdict == Verdict.Fail ? Tone.Bad : Tone.Neutral)
        {
            Detail = check.Verdict switch { Verdict.Fail => "fail", Verdict.Borderline => "*", _ => null },
        };

    /// <summary>Writes the range of 95% of random data: "≥ 7.99", "≤ 293" or "33.2–33.6".</summary>
    public static Cell Range(Check? check, int decimals) => check switch
    {
        { Low: { } low, High: { } high } when low == -high => Quiet($"±{Fixed(high, decimals)}"),
        { Low: { } low, High: { } high } => Quiet($"{Fixed(low, decimals)}–{Fixed(high, decimals)}"),
        { Low: { } low } => Quiet($"≥ {Fixed(low, decimals)}"),
        { High: { } high } => Quiet($"≤ {Fixed(high, decimals)}"),
        _ => Cell.Missing,
    };

    public static Cell Expected(Check? check, int decimals) =>
        check is null ? Cell.Missing : Quiet(Fixed(check.Expected, decimals));

    public static Cell PValue(Check? check) =>
        Cell.Of(
            check?.PValue,
            value => value < Check.FailingChance ? "< 1e-6" : value < 0.001 ? Numbers.Plain(value) : Numbers.Fixed(value, 3));

    /// <summary>Picks the check that is furthest from random.</summary>
    public static Check? Worst(IEnumerable<Check?> checks) =>
        checks
            .OfType<Check>()
            .MaxBy(check => (check.Verdict == Verdict.Fail, -check.PValue, Shortfall(check)));

    /// <summary>Gives enough decimals to tell an entropy from 8, which it nears as the data grows.</summary>
    public static int EntropyDecimals(double samples) => (int)Math.Clamp(Math.Log10(Math.Max(1, samples)) + 1, 4, 12);

    public static Cell Quiet(string text) => new(text, Tone: Tone.Muted);

    // Far from random, p-values round to 0 or 1. A test with one critical value is then worst on that side.
    private static double Shortfall(Check check) => check switch
    {
        { Low: not null, High: null } => -check.Value,
        { Low: null, High: not null } => check.Value,
        _ => Math.Abs(check.Value - check.Expected),
    };

    // Adding zero turns the -0 that rounding can leave into 0.
    private static string Fixed(double value, int decimals) => Numbers.Fixed(Math.Round(value, decimals) + 0.0, decimals);
}
