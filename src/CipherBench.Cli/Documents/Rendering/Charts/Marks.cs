using System.Globalization;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using OxyPlot;

namespace CipherBench.Cli.Documents.Rendering.Charts;

/// <summary>A part of a chart that the page's script can pick out or explain.</summary>
/// <param name="Colour">Its colour, or null for that of the text.</param>
internal sealed record Mark(string? Colour = null)
{
    /// <summary>Gets the name in the legend that picks it out.</summary>
    public string? Series { get; init; }

    /// <summary>Gets its figures in words.</summary>
    public string? Tip { get; init; }
}

/// <summary>
/// OxyPlot writes only fixed colours, and no groups or classes. Each mark is therefore drawn in a numbered stand-in colour,
/// by which its shapes are then found and grouped.
/// </summary>
/// <param name="realColours">Whether to draw in the real colours instead, for a format that has no groups.</param>
internal sealed partial class Marks(bool realColours = false)
{
    public const string GridColour = "#e1e5ea";
    public const string TextColour = "#1c2430";

    public static readonly XNamespace Svg = "http://www.w3.org/2000/svg";

    private readonly List<Mark> _marks = [new(), new(GridColour)];

    public OxyColor Text => ColourOf(0);

    public OxyColor Grid => ColourOf(1);

    public static XElement Group(Mark mark, params object[] content)
    {
        var group = new XElement(Svg + "g", mark.Tip is null ? null : new XElement(Svg + "title", PlainText.Clean(mark.Tip)));
        group.Add(content);
        group.SetAttributeValue("data-series", mark.Series is null ? null : PlainText.Clean(mark.Series));
        group.SetAttributeValue("color", mark.Colour);
        if (mark.Colour is not null)
        {
            // The page's style sheet adapts these to a dark theme.
            group.Add(mark.Colour == GridColour ? new XAttribute("class", "grid") : new("style", $"--colour:{mark.Colour}"));
        }

        return group;
    }

    public OxyColor Add(Mark mark)
    {
        _marks.Add(mark);
        return ColourOf(_marks.Count - 1);
    }

    /// <summary>Puts each run of shapes of one mark in a group, from which they take their colour.</summary>
    public void Apply(XElement parent)
    {
        List<XElement> children = [];
        int previous = -1;
        foreach (XElement shape in parent.Elements().ToList())
        {
            int slot = -1;
            foreach (XAttribute paint in shape.Attributes("style").Concat(shape.Attributes("fill")))
            {
                paint.Value = StandIns().Replace(paint.Value, match =>
                {
                    int Part(int index) => int.Parse(match.Groups[index].ValueSpan, CultureInfo.InvariantCulture);
                    slot = (Part(1) * 256) + Part(2);
                    return "currentColor";
                });
            }

            shape.Remove();
            if (slot > 0 && slot == previous)
            {
                children[^1].Add(shape);
            }
            else
            {
                children.Add(slot > 0 ? Group(_marks[slot], shape) : shape);
            }

            previous = slot;
            if (shape.HasElements)
            {
                Apply(shape);
            }
        }

        parent.Add(children);
    }

    private OxyColor ColourOf(int slot) => realColours
        ? OxyColor.Parse(_marks[slot].Colour ?? TextColour)
        : OxyColor.FromRgb(1, (byte)(slot / 256), (byte)(slot % 256));

    [GeneratedRegex(@"rgb\(1,(\d+),(\d+)\)")]
    private static partial Regex StandIns();
}
