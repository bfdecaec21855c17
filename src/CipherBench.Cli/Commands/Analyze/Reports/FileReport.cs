using CipherBench.Cli.Commands.Analyze.Files;
using CipherBench.Cli.Commands.Analyze.Statistics;
using CipherBench.Cli.Documents;

namespace CipherBench.Cli.Commands.Analyze.Reports;

internal sealed class FileReport(FileResults results) : AnalysisReport(results)
{
    protected override string Title => $"Randomness of {results.Name}";

    protected override string Subtitle => Numbers.Count(results.Bytes, "byte");

    protected override IEnumerable<Block> Findings()
    {
        yield return Conclusion();
        if (results.Bytes > 0)
        {
            yield return new Table(
                "randomness",
                "Against random data of the same length",
                ["Test", "Verdict", Column.Number("This file"), Column.Number("Random"), Column.Number("95% range"), Column.Number("p")],
                [
                    Row("Entropy, bits/byte", results.Checks.Entropy, Judgements.EntropyDecimals(results.Bytes)),
                    Row("Chi-square", results.Checks.ChiSquare, 2),
                    Row("Serial correlation", results.Checks.SerialCorrelation, 6),
                ])
            {
                Note = "Entropy is how unpredictable a byte is, chi-square how uneven the counts of the 256 values are, "
                    + "and serial correlation how well a byte predicts the next. Good values are near the random ones. "
                    + Judgements.Chance,
            };
        }
    }

    protected override IEnumerable<Block> Details()
    {
        LineChart chart = Histograms.Chart("Histogram", "Bytes", [("count", results.Histogram)]);
        return [new Figure("histogram", "Random data gives a level band.", [chart])];
    }

    protected override IEnumerable<CsvFigure> Figures() =>
    [
        new(null, "file", null, "bytes", results.Bytes),
        CsvFigure.Of(null, "file", null, "entropy", results.Checks.Entropy),
        CsvFigure.Of(null, "file", null, "chiSquare", results.Checks.ChiSquare),
        CsvFigure.Of(null, "file", null, "serialCorrelation", results.Checks.SerialCorrelation),
    ];

    private static Cell[] Row(string name, Check? check, int decimals) =>
    [
        name,
        check is null ? Judgements.Quiet("undefined") : Judgements.CellOf(check.Verdict),
        Judgements.Marked(check, decimals) with { Detail = null },
        Judgements.Expected(check, decimals),
        Judgements.Range(check, decimals),
        Judgements.PValue(check),
    ];

    private Callout Conclusion() => results switch
    {
        { Bytes: 0 } => new(Tone.Warning, "The file is empty", "There is nothing to measure."),
        { Verdict: Verdict.TooSmall } => new(
            Tone.Warning,
            "Too short to judge",
            $"The tests need at least {Check.FewestSamples} bytes to tell random data from other data."),
        { Verdict: Verdict.Pass } => new(
            Tone.Good,
            "It looks like random data",
            "That proves no security. These three tests are weak: they see only single bytes and pairs of neighbours, so C's "
            + "rand(), weak ciphers and some compressed files pass them. For a real test, pipe the data into a battery: "
            + "dieharder -a -g 200 < FILE. It needs gigabytes, and the manual shows how to feed it a cipher's keystream."),
        _ => new(
            Tone.Bad,
            "It doesn't look like random data",
            (results.Checks.ChiSquare is { Verdict: Verdict.Fail, PValue: > 0.5 } ? "Its counts are too even for chance. " : "")
            + "A sound cipher's bare output would pass, but a header, Base64 or hex makes even that fail."),
    };
}
