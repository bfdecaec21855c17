using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Inputs.Generated;

/// <summary>Generates inputs of an exact size. The same kind and size give the same bytes on every machine.</summary>
internal static class ContentGenerator
{
    /// <summary>Refuses a size that no valid file of the kind can have.</summary>
    public static void RequireSize(ContentKind kind, long bytes)
    {
        (long least, long most) = kind switch
        {
            ContentKind.Image => (BitmapContent.Smallest, BitmapContent.Largest),
            ContentKind.Pdf => (PdfContent.Smallest, PdfContent.Largest),
            _ => (1, ByteSize.Largest),
        };
        if (bytes < least || bytes > most)
        {
            throw new InputException(
                $"Generated {Names.Of(kind)} content takes sizes from {ByteSize.Format(least)} to {ByteSize.Format(most)}, "
                + $"and {ByteSize.FormatExact(bytes)} was asked for.");
        }
    }

    public static void Write(ContentKind kind, long bytes, Stream destination, CancellationToken cancellation)
    {
        RequireSize(kind, bytes);
        var noise = new SeededNoise((ulong)kind);
        IEnumerable<ReadOnlyMemory<byte>> pieces = kind switch
        {
            ContentKind.Text => TextContent.Lines(noise),
            ContentKind.Image => BitmapContent.Pieces(bytes, noise),
            ContentKind.Pdf => PdfContent.Pieces(bytes, noise),
            ContentKind.Audio => MediaStandIns.AudioFrames(noise),
            ContentKind.Video => MediaStandIns.VideoUnits(noise),
            _ => noise.Blocks(),
        };

        // A valid file ends by itself at the size; the endless kinds are cut there.
        foreach (ReadOnlyMemory<byte> piece in pieces)
        {
            cancellation.ThrowIfCancellationRequested();
            destination.Write(piece.Span[..(int)Math.Min(piece.Length, bytes)]);
            if ((bytes -= piece.Length) <= 0)
            {
                break;
            }
        }
    }
}
