namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>Why a picture may not hold the very values that a cipher gave. Each follows a file's name in a sentence.</summary>
internal static class Losses
{
    public const string Jpeg = "has JPEG compression, which alters pixels";
    public const string Palette = "has a palette, which holds only 256 colours";
    public const string Converted = "has CMYK, Lab or YCbCr colours, which are converted to RGB here";
    public const string Pages = "has several pages or frames, of which only the first is read";

    public static string Scaled(Picture picture) => $"has neither 8 nor 16 bits a channel, and is scaled to {picture.Bits} here";
}
