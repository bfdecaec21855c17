using OxyPlot;
using OxyPlot.Annotations;
using OxyPlot.Axes;
using OxyPlot.Series;

namespace CipherBench.Cli.Documents.Rendering.Charts;

/// <summary>Turns the charts of one figure into OxyPlot's models.</summary>
internal sealed class Plots(IReadOnlyList<Chart> figure, Marks marks)
{
    public const int Width = 460;
    public const int BarRow = 22;
    public const int LongestBarLabel = 38;

    private const double LineWidth = 1.8;
    private const int Padding = 8;
    private const int BarsTop = 72;
    private const int MostMarkers = 40;
    private const int LongestLabel = 56;

    /// <summary>Makes text safe for OxyPlot, which reads "^{" and "_{" as superscript and subscript.</summary>
    public static string Label(string text, int longest = LongestLabel) =>
        PlainText.Abridge(PlainText.Clean(text), longest).Replace("{", "\u200B{", StringComparison.Ordinal);

    public static int HeightOf(Chart chart) =>
        chart is BarChart bars ? BarsTop + (BarRow * Math.Max(1, bars.Bars.Count)) + Padding : 380;

    public PlotModel Create(Chart chart)
    {
        var model = new PlotModel
        {
            Title = Label(chart.Title),
            TitleFontSize = 14,
            TitlePadding = 8,
            TitleHorizontalAlignment = TitleHorizontalAlignment.CenteredWithinView,
            DefaultFont = "Arial",
            DefaultFontSize = 13,
            TextColor = marks.Text,
            PlotAreaBorderColor = marks.Grid,
            Padding = new OxyThickness(6, Padding, 18, Padding),
            Culture = System.Globalization.CultureInfo.InvariantCulture,
        };
        switch (chart)
        {
            case LineChart lines:
                AddLines(model, lines);
                break;
            case BarChart bars:
                AddBars(model, bars);
                break;
            case ScatterChart cloud:
                AddDots(model, cloud);
                break;
            case HeatMap map:
                AddHeat(model, map);
                break;
        }

        foreach (Axis axis in model.Axes)
        {
            axis.MajorGridlineColor = marks.Grid;
        }

        return model;
    }

    private static void AddHeat(PlotModel model, HeatMap map)
    {
        (int rows, int columns) = (map.Values.GetLength(0), map.Values.GetLength(1));
        double[,] byColumn = new double[columns, rows];
        for (int cell = 0; cell < rows * columns; cell++)
        {
            byColumn[cell % columns, cell / columns] = map.Values[cell / columns, cell % columns];
        }

        OxyPalette palette =
            OxyPalette.Interpolate(65, OxyColor.Parse("#2166ac"), OxyColor.Parse("#f7f7f7"), OxyColor.Parse("#b2182b"));
        var key = new LinearColorAxis
        {
            Palette = palette,
            Minimum = map.Minimum,
            Maximum = map.Maximum,
            LabelFormatter = Numbers.Plain,
        };
        model.Axes.Add(Axes.Dress(key, AxisPosition.Right, ""));
        key.AxisTickToLabelDistance = 12;
        model.Axes.Add(Axes.Dress(new LinearAxis { MinimumMajorStep = 1 }, AxisPosition.Bottom, map.ColumnTitle));
        var downwards = new LinearAxis { MinimumMajorStep = 1, StartPosition = 1, EndPosition = 0 };
        model.Axes.Add(Axes.Dress(downwards, AxisPosition.Left, map.RowTitle));
        model.Series.Add(new HeatMapSeries
        {
            Data = byColumn,
            X1 = columns,
            Y1 = rows,
            CoordinateDefinition = HeatMapCoordinateDefinition.Edge,
            Interpolate = false,
        });
    }

    private static LineSeries Stroke(OxyColor colour, DataPoint from, DataPoint to, double thickness = 1.2) =>
        new() { Color = colour, StrokeThickness = thickness, MinimumSegmentLength = 0, Points = { from, to } };

    private static LineSeries Line(OxyColor colour, SeriesStyle style, IEnumerable<DataPoint> points)
    {
        var line = new LineSeries { Color = colour, MarkerFill = colour, MarkerSize = 3.2, StrokeThickness = LineWidth };
        line.Points.AddRange(points);
        line.Dashes = style.Dashes.Count == 0 ? null : [.. style.Dashes];
        line.MarkerType = line.Points.Count > 1 ? MarkerType.None : Enum.Parse<MarkerType>(style.Marker.ToString());
        return line;
    }

    private static string Tip(string name, ChartAxis axis, double value, double? low, double? high) =>
        $"{name}: {axis.Write(value)}{(axis.Format is null ? $" {axis.Title}" : "")}"
        + (low < high ? $" (95% interval {axis.Write(low.Value)} to {axis.Write(high!.Value)})" : "");

    // A very wide interval runs off the chart rather than flattening everything else.
    private static double[] Extent(double value, double? low, double? high) =>
        [value, Math.Max(low ?? value, value - (Math.Abs(value) / 2)), Math.Min(high ?? value, value + Math.Abs(value))];

    private void AddDots(PlotModel model, ScatterChart chart)
    {
        model.Axes.Add(Axes.Create(chart.X, AxisPosition.Bottom, chart.Points.Select(point => point.X), mostTicks: 6));
        model.Axes.Add(Axes.Create(chart.Y, AxisPosition.Left, chart.Points.Select(point => point.Y), mostTicks: 9));
        var dots = new ScatterSeries { MarkerType = MarkerType.Square, MarkerSize = 1, MarkerFill = marks.Add(new("#0072b2")) };
        dots.Points.AddRange(chart.Points.DistinctBy(point => (point.X, point.Y)).Select(at => new ScatterPoint(at.X, at.Y)));
        model.Series.Add(dots);
    }

    private void AddLines(PlotModel model, LineChart chart)
    {
        bool IsVisible(ChartPoint point) => Axes.CanShow(chart.X, point.X) && Axes.CanShow(chart.Y, point.Y);
        IEnumerable<ChartPoint> Sharing(Func<LineChart, bool> shares) => figure.OfType<LineChart>().Where(shares)
            .SelectMany(other => other.Series).SelectMany(series => series.Points).Where(IsVisible);

        IEnumerable<double> across = Sharing(other => other.X == chart.X).Select(point => point.X);
        IEnumerable<double> up =
            Sharing(other => other.Y == chart.Y).SelectMany(point => Extent(point.Y, point.Low, point.High));
        model.Axes.Add(Axes.Create(chart.X, AxisPosition.Bottom, across, mostTicks: 6));
        model.Axes.Add(Axes.Create(chart.Y, AxisPosition.Left, up, mostTicks: 9));
        foreach (Series series in chart.Series)
        {
            var mark = new Mark(series.Style.Colour) { Series = series.Name };
            ChartPoint[] points = [.. series.Points.Where(IsVisible)];
            bool hasMarkers = points.Length <= MostMarkers && series.Style != SeriesStyle.Neutral;
            if (points.Length > 1)
            {
                OxyColor colour = marks.Add(mark);
                model.Series.Add(Line(colour, series.Style, points.Select(point => new DataPoint(point.X, point.Y))));
            }

            foreach (ChartPoint point in hasMarkers ? points : [])
            {
                string place = point.Label is null ? chart.X.Write(point.X) : $"{point.Label}, {chart.X.Write(point.X)}";
                OxyColor colour = marks.Add(mark with
                {
                    Tip = Tip($"{series.Name}, {place}", chart.Y, point.Y, point.Low, point.High),
                });
                if (point is { Low: { } low, High: { } high } && Axes.CanShow(chart.Y, low))
                {
                    model.Series.Add(Stroke(colour, new(point.X, low), new(point.X, high)));
                }

                model.Series.Add(Line(colour, series.Style, [new(point.X, point.Y)]));
            }
        }
    }

    private void AddBars(PlotModel model, BarChart chart)
    {
        bool linear = chart.Axis.Scale == Scale.Linear;
        IEnumerable<BarChart> sharing = chart.SharesAxis ? figure.OfType<BarChart>().Where(one => one.SharesAxis) : [chart];
        IEnumerable<double> values = sharing.Where(other => other.Axis == chart.Axis).SelectMany(other => other.Bars)
            .SelectMany(bar => Extent(bar.Value, bar.Low, bar.High).Append(bar.Expected?.Least ?? bar.Value));
        Axis across = Axes.Create(chart.Axis, AxisPosition.Top, linear ? values.Append(0) : values, mostTicks: 4, headroom: 0.4);
        string[] labels = [.. chart.Bars.Select(bar => Label(bar.Label, LongestBarLabel))];
        double left = labels.Select(label => TextRuler.WidthOf(label, model.DefaultFontSize)).Append(0).Max() + 10;
        (model.PlotMargins, model.PlotAreaBorderThickness) = (new OxyThickness(left, 46, 0, 0), new OxyThickness(1, 1, 1, 0));
        model.Axes.Add(across);
        model.Axes.Add(new LinearAxis
        {
            IsAxisVisible = false,
            StartPosition = 1,
            EndPosition = 0,
            Minimum = -0.5,
            Maximum = Math.Max(1, chart.Bars.Count) - 0.5,
        });
        foreach ((int row, Bar bar) in chart.Bars.Index().Where(entry => double.IsFinite(entry.Item.Value)))
        {
            OxyColor ink = marks.Text;
            OxyColor faint = marks.Grid;
            OxyColor colour = marks.Add(
                new Mark(bar.Style.Colour) { Tip = Tip(bar.Label, chart.Axis, bar.Value, bar.Low, bar.High) });
            double[] extent = Extent(bar.Value, bar.Low, bar.High);
            bool visible = Axes.CanShow(chart.Axis, bar.Value);
            if (bar.Expected is var (least, most) && Axes.CanShow(chart.Axis, least))
            {
                model.Series.Add(Stroke(faint, new(least, row), new(most ?? across.Maximum, row), thickness: 14));
            }
            else if (!linear && visible)
            {
                model.Series.Add(Stroke(faint, new(across.Minimum, row), new(bar.Value, row)));
            }

            if (linear)
            {
                var box = new RectangleBarItem(0, row - 0.34, bar.Value, row + 0.34);
                model.Series.Add(new RectangleBarSeries { FillColor = colour, StrokeThickness = 0, Items = { box } });
            }
            else if (visible)
            {
                LineSeries dot = Line(colour, bar.Style, [new(bar.Value, row)]);
                dot.MarkerSize = 5;
                model.Series.Add(dot);
            }

            if (bar is { Low: { } low, High: { } high } && Axes.CanShow(chart.Axis, low))
            {
                model.Series.Add(Stroke(ink, new(low, row), new(high, row)));
            }

            model.Annotations.Add(Writing(labels[row], new(across.Minimum, row), new(-7, 0), ink, model.DefaultFontSize));
            model.Annotations.Add(Writing(
                Label(chart.Axis.Write(bar.Value)),
                new(visible ? extent.Max() : across.Minimum, row),
                new(8, bar.High > extent.Max() ? 6 : 0),
                ink,
                size: 12));
        }
    }

    private static Unclipped Writing(string text, DataPoint at, ScreenVector offset, OxyColor colour, double size) => new()
    {
        Text = text,
        TextPosition = at,
        TextHorizontalAlignment = offset.X < 0 ? HorizontalAlignment.Right : HorizontalAlignment.Left,
        TextVerticalAlignment = VerticalAlignment.Middle,
        TextColor = colour,
        Offset = offset,
        FontSize = size,
        StrokeThickness = 0,
    };

    private sealed class Unclipped : TextAnnotation
    {
        public override OxyRect GetClippingRect() => OxyRect.Everything;
    }
}
