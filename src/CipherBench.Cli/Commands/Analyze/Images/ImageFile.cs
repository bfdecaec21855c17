using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform.Files;
using Sdcb.SimdCodecs;
using Sdcb.SimdCodecs.Abstractions;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>The first picture of an image file, as 8-bit or 16-bit channels.</summary>
/// <param name="Name">The file's name.</param>
/// <param name="Picture">Its pixels.</param>
/// <param name="Loss">Why these may not be the very values that were saved, or null if they are.</param>
internal sealed record ImageFile(string Name, Picture Picture, string? Loss = null)
{
    public const string Formats = "PNG, JPEG, BMP, TIFF, GIF, PGM or PPM";
    public const long MostPixels = 64_000_000;
    public const long LargestBytes = 512 * ByteSize.MB;

    public static ImageFile Load(string path)
    {
        using FileStream file = ReadableFile.Open(path);
        if (!file.CanSeek || file.Length > LargestBytes)
        {
            throw new InputException(file.CanSeek
                ? $"'{path}' is past the limit of {ByteSize.Format(LargestBytes)} for an image. Scale it down."
                : $"'{path}' is a pipe or a device. Save the image to a file first.");
        }

        byte[] content = new byte[file.Length];
        file.ReadExactly(content);
        return Read(content, path);
    }

    public static ImageFile Read(byte[] file, string path)
    {
        ImageFormat format = ImageCodecs.DetectFormat(file);
        if (format == ImageFormat.Pfm)
        {
            throw Unreadable(path, "floating-point samples");
        }

        if (format is not (ImageFormat.Png or ImageFormat.Jpeg or ImageFormat.Bmp or ImageFormat.Tiff or ImageFormat.Gif
            or ImageFormat.Pnm))
        {
            throw new InputException(
                $"'{path}' is {(file.Length == 0 ? "empty" : $"not a {Formats} image")}. Name such an image, "
                + "or use 'analyze file' for any file.");
        }

        try
        {
            return format == ImageFormat.Tiff ? TiffFile.Read(file, path) : CommonFormats.Read(file, format, path);
        }
        catch (Exception cause) when (cause is InvalidDataException or NotSupportedException)
        {
            // A decoder's own words are for programmers.
            throw new InputException(
                $"'{path}' is a damaged or unusual image: it is cut short, has changed since it was saved, or is a rare kind of "
                + $"{format.ToString().ToUpperInvariant()}. Copy it again, or save it as PNG from an image editor.",
                cause);
        }
    }

    public static void CheckSize(int width, int height, string path)
    {
        if (width <= 0 || height <= 0)
        {
            throw new InvalidDataException();
        }

        if ((long)width * height > MostPixels)
        {
            throw new InputException(FormattableString.Invariant($"'{path}' has {width:N0} × {height:N0} pixels")
                + $", past the limit of {MostPixels / 1_000_000} million. Crop it or scale it down.");
        }
    }

    public static InputException Unreadable(string path, string feature) => new(
        $"'{path}' has {feature}, which can't be analysed. Save it as a grey or colour PNG with 8 or 16 bits a channel.");
}
