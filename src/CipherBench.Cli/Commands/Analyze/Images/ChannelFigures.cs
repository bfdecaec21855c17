using CipherBench.Cli.Commands.Analyze.Statistics;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>One channel's histogram, and the correlation of all adjacent pixels in three directions.</summary>
/// <remarks>A correlation is null where the channel never varies, or has no neighbours in that direction.</remarks>
internal sealed record ChannelFigures(
    string Name,
    Check Entropy,
    Check ChiSquare,
    Check? Horizontal,
    Check? Vertical,
    Check? Diagonal,
    IReadOnlyList<long> Histogram)
{
    /// <summary>Gets the depth. The histogram of a 16-bit channel is that of its high byte.</summary>
    public int Bits { get; init; } = 8;

    /// <summary>Gets the figures of a 16-bit channel's high byte alone.</summary>
    public ChannelFigures? HighByte { get; init; }

    /// <summary>Gets those of its low byte, in which a whole picture would hardly move the channel's correlation.</summary>
    public ChannelFigures? LowByte { get; init; }

    public static IReadOnlyList<ChannelFigures> Of(Picture picture) =>
    [
        .. Enumerable.Range(0, picture.Channels).Select(channel =>
            picture.Bits == 8 ? OfBytes(picture, picture.NameOf(channel), channel) : Of16Bits(picture, channel)),
    ];

    /// <summary>Gives these figures, then those of each byte if the channel has two.</summary>
    public IEnumerable<ChannelFigures> WithBytes() => new[] { this, HighByte, LowByte }.OfType<ChannelFigures>();

    public IEnumerable<Check> Checks() => WithBytes()
        .SelectMany(part => new[] { part.Entropy, part.ChiSquare, part.Horizontal, part.Vertical, part.Diagonal })
        .OfType<Check>();

    public bool IsWellFormed() =>
        Bits == (HighByte is null || LowByte is null ? 8 : 16)
        && WithBytes().All(part => Uniformity.IsHistogram(part.Histogram));

    public ChannelFigures WithoutVerdicts() => this with
    {
        Entropy = Entropy.WithoutVerdict(),
        ChiSquare = ChiSquare.WithoutVerdict(),
        Horizontal = Horizontal?.WithoutVerdict(),
        Vertical = Vertical?.WithoutVerdict(),
        Diagonal = Diagonal?.WithoutVerdict(),
        HighByte = HighByte?.WithoutVerdicts(),
        LowByte = LowByte?.WithoutVerdicts(),
    };

    private static ChannelFigures Of16Bits(Picture picture, int channel)
    {
        long[] histogram = new long[picture.Largest + 1];
        Correlation horizontal = new(), vertical = new(), diagonal = new();
        ushort[] row = new ushort[picture.Width];
        ushort[] above = new ushort[picture.Width];
        for (int y = 0, at = channel; y < picture.Height; y++)
        {
            for (int x = 0; x < row.Length; x++, at += picture.Channels)
            {
                row[x] = (ushort)picture[at];
                histogram[row[x]]++;
            }

            horizontal.Add(row.AsSpan(..^1), row.AsSpan(1));
            if (y > 0)
            {
                vertical.Add(above, row);
                diagonal.Add(above.AsSpan(..^1), row.AsSpan(1));
            }

            row.CopyTo(above, 0);
        }

        string name = picture.NameOf(channel);
        ChannelFigures highByte = OfBytes(picture, $"{name}-high-byte", (2 * channel) + 1);
        return new ChannelFigures(
            name,
            Uniformity.Entropy(histogram),
            Uniformity.ChiSquare(histogram),
            horizontal.Judge(),
            vertical.Judge(),
            diagonal.Judge(),
            highByte.Histogram)
        {
            Bits = 16,
            HighByte = highByte,
            LowByte = OfBytes(picture, $"{name}-low-byte", 2 * channel),
        };
    }

    /// <summary>Tests the byte at one offset in every pixel.</summary>
    private static ChannelFigures OfBytes(Picture picture, string name, int offset)
    {
        long[] histogram = new long[Uniformity.Values];
        Correlation horizontal = new(), vertical = new(), diagonal = new();
        (byte[] row, byte[] above) = (new byte[picture.Width], new byte[picture.Width]);
        byte[] bytes = picture.Bytes;
        int step = picture.Channels * picture.BytesPerSample;
        for (int y = 0, at = offset; y < picture.Height; y++, (row, above) = (above, row))
        {
            for (int x = 0; x < row.Length; x++, at += step)
            {
                row[x] = bytes[at];
            }

            Uniformity.Count(row, histogram);
            horizontal.Add(row.AsSpan(..^1), row.AsSpan(1));
            if (y > 0)
            {
                vertical.Add(above, row);
                diagonal.Add(above.AsSpan(..^1), row.AsSpan(1));
            }
        }

        return new ChannelFigures(
            name,
            Uniformity.Entropy(histogram),
            Uniformity.ChiSquare(histogram),
            horizontal.Judge(),
            vertical.Judge(),
            diagonal.Judge(),
            histogram);
    }
}
