using CipherBench.Cli.Commands.Analyze.Images;
using CipherBench.Cli.Commands.Analyze.Statistics;
using CipherBench.Cli.Documents;

namespace CipherBench.Cli.Commands.Analyze.Reports;

/// <summary>The tables of the image reports, for one channel or, given null, for whichever is furthest from random.</summary>
/// <param name="subject">What a row is: "Cipher" or "Image".</param>
/// <param name="channels">The channels of any of the images.</param>
/// <param name="channel">The channel to show.</param>
internal sealed class ImageTables(string subject, IReadOnlyList<ChannelFigures> channels, int? channel = null)
{
    public const string DifferenceNote =
        "NPCR (number of pixels change rate) is the share of pixels that differ between two encryptions, and UACI (unified "
        + "average changing intensity) is how much they differ. Good values are near those of random data.";

    private bool Is8Bit => channels[0].Bits == 8;

    private int EntropyDecimals => Judgements.EntropyDecimals(channels[0].Histogram.Sum(count => (double)count));

    /// <summary>Repeats a report's tables for each channel, if there are several.</summary>
    public static IEnumerable<Block> ByChannel(IReadOnlyList<ChannelFigures> channels, Func<int?, Table[]> tablesOf) =>
        channels.Count == 1
            ? []
            : channels
                .SelectMany<ChannelFigures, Block>((one, at) => [new Heading($"The {one.Name} channel", 2), .. tablesOf(at)])
                .Prepend(new Heading("Each channel"));

    /// <summary>Splits a 16-bit image into its high and low bytes. An 8-bit one stays as it is.</summary>
    public static (string Name, IReadOnlyList<ChannelFigures> Channels)[] ByByte(
        string name, IReadOnlyList<ChannelFigures> all) =>
        all[0].Bits == 8 ? [(name, all)] :
        [
            ($"{name}, high byte", [.. all.Select(one => one.HighByte).OfType<ChannelFigures>()]),
            ($"{name}, low byte", [.. all.Select(one => one.LowByte).OfType<ChannelFigures>()]),
        ];

    /// <summary>Describes a picture's size and channels.</summary>
    public static string Shape(int width, int height, IReadOnlyList<ChannelFigures> all) =>
        $"{Numbers.Count(width)} × {Numbers.Count(height)} pixels; {string.Join(", ", all.Select(one => one.Name))}"
        + (all[0].Bits == 8 ? "" : $"; {all[0].Bits} bits a channel");

    /// <summary>Gives the tests of each byte of 16-bit images, and no table for 8-bit ones.</summary>
    public Table[] Bytes(IEnumerable<(string Name, IReadOnlyList<ChannelFigures> Channels)> images) => Is8Bit ? [] :
    [
        Build<ChannelFigures>(
            ("bytes", "Each byte of the 16-bit values"),
            "A picture that shows in one byte hardly moves the figures of the whole values, so each byte is tested too.",
            [
                new("Entropy", EntropyDecimals, one => one.Entropy),
                new("Chi-square", 1, one => one.ChiSquare),
                new("Horizontal", 5, one => one.Horizontal),
                new("Vertical", 5, one => one.Vertical),
                new("Diagonal", 5, one => one.Diagonal),
            ],
            [.. images.SelectMany(image => ByByte(image.Name, image.Channels))],
            Judgements.Marked),
    ];

    public Table Evenness(IReadOnlyList<ChannelFigures>? original, IEnumerable<(string, IReadOnlyList<ChannelFigures>?)> rows) =>
        Build(
            ("entropy", "Entropy and evenness of the histogram"),
            $"Entropy is how unpredictable a pixel is, up to {channels[0].Bits} bits. Chi-square is how uneven the counts of the "
            + $"{Numbers.Count(1 << channels[0].Bits)} values are. Good values are near those of random data.",
            [
                new("Entropy", EntropyDecimals, one => one.Entropy),
                new("Chi-square", 1, one => one.ChiSquare),
            ],
            rows,
            Judgements.Marked,
            original);

    public Table Correlation(
        IReadOnlyList<ChannelFigures>? original, IEnumerable<(string, IReadOnlyList<ChannelFigures>?)> rows) => Build(
        ("correlation", "Correlation of adjacent pixels"),
        "A correlation is how well a pixel predicts its neighbour. A photograph's is near 1, and near 0 is good.",
        [
            new("Horizontal", 5, one => one.Horizontal),
            new("Vertical", 5, one => one.Vertical),
            new("Diagonal", 5, one => one.Diagonal),
        ],
        rows,
        Judgements.Marked,
        original);

    public Table Differences(
        (string Name, string Caption) title,
        string note,
        IEnumerable<(string, IReadOnlyList<Difference>?)> rows,
        bool judged = true) =>
        Build(
            title,
            note,
            [new("NPCR, %", 4, difference => difference.Npcr), new("UACI, %", 4, difference => difference.Uaci)],
            rows,
            judged ? Judgements.Marked : Judgements.Plain);

    private Table Build<T>(
        (string Name, string Caption) title,
        string note,
        Test<T>[] tests,
        IEnumerable<(string Name, IReadOnlyList<T>? Figures)> rows,
        Func<Check?, int, Cell> show,
        IReadOnlyList<T>? original = null)
    {
        Cell[] Row(Cell label, IEnumerable<T>? figures, Func<Check?, int, Cell> cellOf) =>
            [label, .. tests.Select(test => cellOf(Judgements.Worst((figures ?? []).Select(test.Of)), test.Decimals))];
        IEnumerable<T>? InScope(IReadOnlyList<T>? figures) => channel is { } index ? figures?.Skip(index).Take(1) : figures;

        // What random data gives depends on the image's size alone, so any row's checks can supply it.
        T[] any = [.. rows.SelectMany(row => row.Figures ?? [])];
        string name = channel is { } chosen ? channels[chosen].Name : "worst";
        return new Table(
            $"{title.Name}-{name}",
            channels.Count == 1 ? title.Caption : $"{title.Caption} ({name} channel)",
            [subject, .. tests.Select(test => Column.Number(test.Title))],
            [
                Row(Judgements.Quiet("Random data"), any, Judgements.Expected),
                Row(Judgements.Quiet("95% range"), any, Judgements.Range),
                .. original is null ? [] : new[] { Row("Original image", InScope(original), Judgements.Plain) },
                .. rows.Select(row => Row(row.Name, InScope(row.Figures), show)),
            ])
        {
            Note = note,
        };
    }

    private sealed record Test<T>(string Title, int Decimals, Func<T, Check?> Of);
}
