using System.Text.RegularExpressions;
using CipherBench.Cli.Commands.Study.Judging;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Reports;

/// <summary>Charts each claim against what it expects, and a paper's tables as they were measured here.</summary>
internal static partial class StudyCharts
{
    private const int MostBars = 8;

    public static IEnumerable<Figure> Claim(string id, (string Where, Judgement Judged)[] setUps)
    {
        BarChart[] charts =
        [
            .. from setUp in setUps
               let measured = setUp.Judged.Comparisons.Where(part => part.Ratio?.Value > 0)
               let bars = measured.OrderBy(Judge.Room).Take(MostBars).Select(BarOf)
               where bars.Any()
               select new BarChart(id + setUp.Where, new("Ratio", Scale.Log), [.. bars]),
        ];
        string which = setUps.Any(setUp => setUp.Judged.Comparisons.Count > MostBars)
            ? $"The {MostBars} ratios that are worst for {id}"
            : $"The ratios of {id}";
        return charts.Length == 0 ? [] : [new Figure($"claim-{id}", $"{which}. The grey band is what it expects.", charts)];
    }

    public static IEnumerable<Figure> BySize(StudyResult study)
    {
        Dictionary<string, SeriesStyle> styles = study.Tables.SelectMany(table => table.Rows).Select(row => row.Label).Distinct()
            .GroupBy(label => Algorithm().Match(label).Value.ToLowerInvariant())
            .SelectMany(kin => kin.Select((label, at) => (label, SeriesStyle.For(kin.Key).Nth(at))))
            .ToDictionary();
        bool asPublished = study.Tables.Any(table => table.Rows.Any(row => row.Cells.Any(cell => cell.AsPublished > 0)));
        LineChart[] charts = [.. study.Tables.Select(table => ChartOf(table, asPublished, styles)).OfType<LineChart>()];
        string caption = $"The figures that were measured here{(asPublished ? " in the paper's set-up" : "")}, on log scales.";
        return charts.Length == 0 ? [] : [new Figure($"{study.Name}-paper", caption, charts)];
    }

    private static Bar BarOf(ComparisonResult comparison)
    {
        SeriesStyle style = comparison.Verdict switch
        {
            Verdict.Confirmed => new("#009e73"),
            Verdict.Refuted => new("#d55e00", Marker.Square),
            _ => new("#0072b2", Marker.Diamond),
        };
        Estimate ratio = comparison.Ratio!.Value;
        return new Bar(comparison.Label, style, ratio.Value, ratio.Low, ratio.High)
        {
            Expected = (comparison.Least, comparison.Most),
        };
    }

    private static LineChart? ChartOf(TableResult table, bool asPublished, Dictionary<string, SeriesStyle> styles)
    {
        Series[] lines =
        [
            .. from row in table.Rows
               let points =
                   from cell in row.Cells.Zip(table.Columns)
                   let bytes = PublishedTables.SizeOf(cell.Second)
                   let figure = asPublished ? cell.First.AsPublished : cell.First.Measured
                   where bytes > 0 && figure > 0
                   select new ChartPoint(bytes!.Value, figure!.Value)
               where points.Count() > 1
               select new Series(row.Label, styles[row.Label], [.. points]),
        ];
        return lines.Length == 0 ? null : new LineChart(table.Title, ChartAxis.Bytes("Size"), new(table.Unit, Scale.Log), lines);
    }

    [GeneratedRegex(@"^\w+(-[A-Za-z]\w*)?")]
    private static partial Regex Algorithm();
}
