using System.Buffers.Binary;
using Sdcb.SimdCodecs;
using Sdcb.SimdCodecs.Abstractions;
using Sdcb.SimdCodecs.Bmp;
using Sdcb.SimdCodecs.Pnm;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>Reads PNG, JPEG, BMP, GIF, PGM and PPM, and refuses what their decoder would patch up for a viewer.</summary>
internal static class CommonFormats
{
    /// <summary>Throws <see cref="InvalidDataException"/> if the file is damaged.</summary>
    public static ImageFile Read(byte[] file, ImageFormat format, string path)
    {
        if (!ImageCodecs.TryReadInfo(file, out ImageInfo header))
        {
            throw new InputException(
                $"'{path}' is a damaged or unusual image: its header is cut short, of no known kind, or far past the limit of "
                + $"{ImageFile.MostPixels / 1_000_000} million pixels. Save it again from an image editor.");
        }

        ImageFile.CheckSize(header.Width, header.Height, path);
        BmpInfo? bmp = format == ImageFormat.Bmp ? BmpDecoder.ReadInfo(file) : null;
        int? pngColourType = format == ImageFormat.Png ? file[25] : null;

        // An uncompressed BMP's fourth byte is only a filler, and a PNG's one transparent colour is no channel.
        int channels = pngColourType == 0 ? 1
            : pngColourType == 2 || bmp?.Compression == BmpCompression.Rgb ? 3
            : header.Channels;
        int bits = header.SampleFormat == SampleFormat.UInt16 ? 16 : 8;
        var picture = new Picture(header.Width, header.Height, channels, PixelsOf(file, channels, bits), bits);
        if (IsCutShort(file, format, picture))
        {
            throw new InvalidDataException();
        }

        if (format == ImageFormat.Pnm && HasValuePastMaximum(file))
        {
            throw new InputException($"'{path}' has a value above the maximum in its header. Correct the one or the other.");
        }

        // A palette says nothing of channels, so its colours decide.
        bool hasPalette = format == ImageFormat.Gif || bmp?.BitsPerPixel <= 8 || pngColourType == 3;
        picture = hasPalette ? picture.WithoutUnusedAlpha().WithoutUnusedColour() : picture;
        bool isScaled = format switch
        {
            ImageFormat.Png => file[24] < 8,
            ImageFormat.Pnm => PnmDecoder.ReadInfo(file).MaxValue != picture.Largest,
            ImageFormat.Bmp => !HasWholeBytes(file),
            _ => false,
        };
        string? loss =
            format == ImageFormat.Jpeg ? Losses.Jpeg
            : hasPalette && picture.Channels > 1 ? Losses.Palette
            : isScaled ? Losses.Scaled(picture)
            : header.FrameCount > 1 ? Losses.Pages
            : null;
        return new ImageFile(Path.GetFileName(path), bmp is null ? picture : picture.WithoutUnusedAlpha(), loss);
    }

    // The decoder fills in what these formats lack, as a browser does. Other data may follow a JPEG's end
    // marker, so a scan that seems to lack one is tested: only if it is cut short do more bytes change its pixels.
    private static bool IsCutShort(byte[] file, ImageFormat format, Picture picture) => format switch
    {
        ImageFormat.Jpeg => file.AsSpan().LastIndexOf<byte>([0xFF, 0xD9]) is var end && (end < 0
            || (end < file.AsSpan().LastIndexOf<byte>([0xFF, 0xDA])
                && !PixelsOf([.. file, .. "runs on into the pixels"u8], picture.Channels, picture.Bits)
                    .SequenceEqual(picture.Bytes))),
        ImageFormat.Gif => !file.AsSpan().TrimEnd("\0\r\n\x1A"u8).EndsWith("\0;"u8),
        ImageFormat.Bmp => BmpDecoder.ReadInfo(file).Compression is BmpCompression.Rle4 or BmpCompression.Rle8
            && BinaryPrimitives.ReadUInt32LittleEndian(file.AsSpan(2)) > file.Length,
        _ => false,
    };

    // The decoder would clip it in silence. The samples of a PGM or PPM in text follow the width, height and maximum.
    private static bool HasValuePastMaximum(byte[] file)
    {
        if (file[1] is not ((byte)'2' or (byte)'3'))
        {
            return false;
        }

        int maximum = PnmDecoder.ReadInfo(file).MaxValue;
        int numbers = 0;
        long value = -1;
        bool isComment = false;
        foreach (byte character in file.AsSpan(2))
        {
            isComment = character == '#' || (isComment && character != '\n' && character != '\r');
            if (isComment || !char.IsAsciiDigit((char)character))
            {
                value = -1;
                continue;
            }

            numbers += value < 0 ? 1 : 0;
            value = (10 * Math.Max(0, value)) + (character - '0');
            if (numbers > 3 && value > maximum)
            {
                return true;
            }
        }

        return false;
    }

    // With bit fields, the red, green and blue masks start at byte 54.
    private static bool HasWholeBytes(byte[] file)
    {
        BmpInfo bmp = BmpDecoder.ReadInfo(file);
        return bmp.Compression is BmpCompression.Bitfields or BmpCompression.AlphaBitfields
            ? file.Skip(54).Take(12).All(mask => mask is 0 or byte.MaxValue)
            : bmp.BitsPerPixel is 8 or 24 or 32;
    }

    private static byte[] PixelsOf(byte[] file, int channels, int bits)
    {
        using PixelBuffer decoded = ImageCodecs.Decode(file, Picture.FormatOf(channels, bits));
        return decoded.Pixels.ToArray();
    }
}
