using System.Text.RegularExpressions;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Reports;

/// <summary>Charts the claims against what they expect, and the published figures against this run's.</summary>
internal static partial class StudyCharts
{
    public static IEnumerable<Figure> Claims(IEnumerable<ClaimResult> claims)
    {
        // Ratios of key spaces are so large that they need an axis of their own.
        BarChart[] charts =
        [
            .. from claim in claims
               where claim.Deciding is { Ratio.Value: > 0 }
               group BarOf(claim) by claim.Study + (claim.Deciding!.Measure == Measure.BruteForce ? ", key search" : "") into bars
               select new BarChart(bars.Key, new("Ratio", Scale.Log, Numbers.Ratio), [.. bars]) { SharesAxis = false },
        ];
        const string Caption = "Each claim's ratio from the table above, on a log scale. The thin line is its 95% interval, "
            + "and the grey band is the range that the claim expects.";
        return charts.Length == 0 ? [] : [new Figure("claims", Caption, charts)];
    }

    public static IEnumerable<Figure> Published(StudyResult study)
    {
        Dictionary<string, SeriesStyle> styles = study.Tables.SelectMany(table => table.Rows).Select(row => row.Label).Distinct()
            .GroupBy(label => Algorithm().Match(label).Value.ToLowerInvariant())
            .SelectMany(kin => kin.Select((label, at) => (label, SeriesStyle.For(kin.Key).Nth(at))))
            .ToDictionary();
        LineChart[] charts = [.. study.Tables.Select(table => ChartOf(table, styles)).OfType<LineChart>()];
        const string Caption = "Each point is one cell of a published table, against this run's figure for it, on log scales. "
            + "On the grey line the two would be equal.";
        return charts.Length == 0 ? [] : [new Figure($"{study.Name}-paper", Caption, charts)];
    }

    private static Bar BarOf(ClaimResult claim)
    {
        (ComparisonResult comparison, Estimate ratio) = (claim.Deciding!, claim.Deciding!.Ratio!.Value);
        SeriesStyle style = claim.Verdict switch
        {
            Verdict.Confirmed => new("#009e73"),
            Verdict.Refuted => new("#d55e00", Marker.Square),
            _ => new("#0072b2", Marker.Diamond),
        };
        return new Bar($"{claim.Id}, {Names.Of(claim.Verdict)}", style, ratio.Value, ratio.Low, ratio.High)
        {
            Expected = (comparison.Least, comparison.Most),
        };
    }

    private static LineChart? ChartOf(TableResult table, Dictionary<string, SeriesStyle> styles)
    {
        // The nearest thing to the paper's figure is the one from its own set-up.
        bool asPublished = table.Rows.SelectMany(row => row.Cells).Any(cell => cell.AsPublished is not null);
        Series[] lines =
        [
            .. from row in table.Rows
               let points =
                   from cell in row.Cells.Zip(table.Columns)
                   let ours = asPublished ? cell.First.AsPublished : cell.First.Measured
                   where cell.First.Published > 0 && ours > 0
                   orderby cell.First.Published
                   select new ChartPoint(cell.First.Published!.Value, ours!.Value) { Label = cell.Second }
               where points.Any()
               select new Series(row.Label, styles[row.Label], [.. points]),
        ];
        double[] published = [.. lines.SelectMany(line => line.Points).Select(point => point.X)];
        ChartAxis Axis(string title) => new($"{title}, {table.Unit}", Scale.Log);
        ChartPoint Equal(double figure) => new(figure, figure);
        return lines.Length == 0 ? null : new LineChart(
            table.Title,
            Axis("Published"),
            Axis(asPublished ? "Run as published" : "This run"),
            [.. lines, new Series("equal", SeriesStyle.Neutral, [Equal(published.Min() / 1.2), Equal(published.Max() * 1.2)])]);
    }

    [GeneratedRegex(@"^\w+(-[A-Za-z]\w*)?")]
    private static partial Regex Algorithm();
}
