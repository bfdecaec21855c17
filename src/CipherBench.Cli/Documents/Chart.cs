using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Documents;

internal abstract record Chart(string Title);

internal enum Scale
{
    Linear,

    /// <summary>Values that aren't positive are left out.</summary>
    Log,

    /// <summary>The same, with ticks at 1, 10 and 100 of each unit of size.</summary>
    LogBytes,
}

/// <summary>An axis. Its range fits the data unless it is given.</summary>
internal sealed record ChartAxis(string Title, Scale Scale = Scale.Linear, Func<double, string>? Format = null)
{
    public double? Minimum { get; init; }

    public double? Maximum { get; init; }

    public string Write(double value) => (Format ?? Numbers.Plain)(value);

    public static ChartAxis Bytes(string title) => new(title, Scale.LogBytes, ByteSize.Format);

    public static ChartAxis Nanoseconds(string title) => new(title, Scale.Log, Numbers.Duration);
}

/// <summary>Lines against two axes. The line charts of one figure share their ranges where they share an axis.</summary>
internal sealed record LineChart(string Title, ChartAxis X, ChartAxis Y, IReadOnlyList<Series> Series) : Chart(Title);

/// <summary>One line. It has markers unless it has many points.</summary>
internal sealed record Series(string Name, SeriesStyle Style, IReadOnlyList<ChartPoint> Points);

internal sealed record ChartPoint(double X, double Y, double? Low = null, double? High = null)
{
    /// <summary>Gets its name, where its place on the axis doesn't tell.</summary>
    public string? Label { get; init; }
}

/// <summary>A cloud of dots in one colour.</summary>
internal sealed record ScatterChart(string Title, ChartAxis X, ChartAxis Y, IReadOnlyList<ChartPoint> Points) : Chart(Title);

/// <summary>Horizontal bars, first at the top. A log axis has no zero for a bar to start from, so there each is a dot.</summary>
internal sealed record BarChart(string Title, ChartAxis Axis, IReadOnlyList<Bar> Bars) : Chart(Title)
{
    /// <summary>Gets whether it takes the same range as the figure's other bar charts with this axis.</summary>
    public bool SharesAxis { get; init; } = true;
}

internal sealed record Bar(string Label, SeriesStyle Style, double Value, double? Low = null, double? High = null)
{
    /// <summary>Gets a range to shade behind it. One without an upper end runs off the chart.</summary>
    public (double Least, double? Most)? Expected { get; init; }
}

/// <summary>Values by row and column, from blue at <paramref name="Minimum"/> through white to red at the maximum.</summary>
internal sealed record HeatMap(
    string Title, string ColumnTitle, string RowTitle, double[,] Values, double Minimum, double Maximum)
    : Chart(Title);
