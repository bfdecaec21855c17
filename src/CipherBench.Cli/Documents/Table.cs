namespace CipherBench.Cli.Documents;

/// <summary>Rows with one cell per column. <paramref name="Name"/> names the LaTeX file.</summary>
internal sealed record Table(string Name, string Caption, IReadOnlyList<Column> Columns, IReadOnlyList<IReadOnlyList<Cell>> Rows)
    : Block
{
    /// <summary>Gets whether a click on a column's title sorts the page's table.</summary>
    public bool Sortable { get; init; }

    /// <summary>Gets small print to show under the table.</summary>
    public string? Note { get; init; }
}

internal enum Alignment
{
    Left,
    Right,

    /// <summary>Sentences, which wrap.</summary>
    Prose,
}

internal sealed record Column(string Title, Alignment Alignment = Alignment.Left)
{
    /// <summary>Gets the name under which the page narrows the rows by this column's values.</summary>
    public string? Filter { get; init; }

    /// <summary>Gets the direction that its figures belong to, by which the page narrows the columns.</summary>
    public string? Direction { get; init; }

    /// <summary>Gets the unit of its cells' sort values, which the page then saves beside their text.</summary>
    public string? Unit { get; init; }

    public static implicit operator Column(string title) => new(title);

    public static Column Number(string title) => new(title, Alignment.Right);

    public static Column Prose(string title) => new(title, Alignment.Prose);
}

internal sealed record Cell(string Text, double? SortValue = null, Tone Tone = Tone.Neutral)
{
    /// <summary>Gets the cell for a figure that wasn't measured.</summary>
    public static Cell Missing { get; } = new("–", Tone: Tone.Muted);

    /// <summary>Gets quieter text that follows, such as an interval.</summary>
    public string? Detail { get; init; }

    /// <summary>Gets the anchor of the heading that it links to.</summary>
    public string? Link { get; init; }

    public string FullText => Detail is null ? Text : $"{Text} {Detail}";

    public static implicit operator Cell(string text) => new(text);

    /// <summary>Makes a cell that sorts by its number, or <see cref="Missing"/> if there is none.</summary>
    public static Cell Of(double? value, Func<double, string> format) =>
        value is { } known ? new(format(known), known) : Missing;
}
