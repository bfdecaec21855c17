using System.Buffers.Binary;

namespace CipherBench.Cli.Inputs.Generated;

/// <summary>
/// A valid 24-bit BMP of smooth colour with grain. Bytes that fill no row go in the gap that the format allows before the
/// pixels.
/// </summary>
internal static class BitmapContent
{
    public const long Smallest = HeaderSize + 4;
    public const long Largest = uint.MaxValue;

    private const int HeaderSize = 54;

    public static IEnumerable<ReadOnlyMemory<byte>> Pieces(long bytes, SeededNoise noise)
    {
        long room = bytes - HeaderSize;
        int width = Math.Max(1, (int)Math.Sqrt(room / 4.0));
        int stride = ((width * 3) + 3) / 4 * 4;
        int height = (int)(room / stride);
        yield return Header(bytes, width, height, pixelsAt: HeaderSize + (int)(room % stride));

        byte[] row = new byte[stride];
        for (int y = 0; y < height; y++)
        {
            Paint(row, width, (double)y / height, noise);
            yield return row;
        }
    }

    private static byte[] Header(long bytes, int width, int height, int pixelsAt)
    {
        const uint InfoSize = 40;
        const uint OnePlaneOf24Bits = 1 | (24 << 16);
        byte[] header = new byte[pixelsAt];
        "BM"u8.CopyTo(header);
        uint[] fields =
            [(uint)bytes, 0, (uint)pixelsAt, InfoSize, (uint)width, (uint)height, OnePlaneOf24Bits, 0, (uint)(bytes - pixelsAt)];
        for (int i = 0; i < fields.Length; i++)
        {
            BinaryPrimitives.WriteUInt32LittleEndian(header.AsSpan(2 + (4 * i)), fields[i]);
        }

        return header;
    }

    private static void Paint(Span<byte> row, int width, double up, SeededNoise noise)
    {
        for (int x = 0; x < width; x++)
        {
            double across = (double)x / width;
            int grain = noise.Below(12);
            row[3 * x] = (byte)(60 + (170 * up) + grain);
            row[(3 * x) + 1] = (byte)(70 + (600 * across * (1 - across) * up) + grain);
            row[(3 * x) + 2] = (byte)(30 + (190 * across * (1 - up)) + grain);
        }
    }
}
