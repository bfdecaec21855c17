using CipherBench.Cli.Documents;

namespace CipherBench.Cli.Commands.Analyze.Reports;

internal static class Histograms
{
    /// <summary>Draws counts of byte values. The axis starts at zero, so that an even histogram looks even.</summary>
    public static LineChart Chart(
        string title, string counted, IEnumerable<(string Name, IReadOnlyList<long> Counts)> histograms)
    {
        Series[] lines =
        [
            .. histograms.Select(histogram => new Series(
                histogram.Name,
                StyleOf(histogram.Name),
                [.. histogram.Counts.Select((count, value) => new ChartPoint(value, count))])),
        ];
        double tallest = lines.SelectMany(line => line.Points).Max(point => point.Y);
        return new LineChart(
            title,
            new ChartAxis("Byte value") { Minimum = -3, Maximum = 258 },
            new ChartAxis(counted) { Minimum = 0, Maximum = Math.Max(1, tallest) * 1.15 },
            lines);
    }

    private static SeriesStyle StyleOf(string channel) => channel switch
    {
        "red" => new("#d55e00"),
        "green" => new("#009e73", Marker.Square),
        "blue" => new("#0072b2", Marker.Diamond),
        "alpha" => new("#cc79a7", Marker.Triangle),
        _ => SeriesStyle.Neutral,
    };
}
