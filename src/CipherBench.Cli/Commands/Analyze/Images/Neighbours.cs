using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>A sample for scatter plots: pixels of the first channel, and at the same index their three neighbours.</summary>
internal sealed record Neighbours(byte[] Pixel, byte[] Right, byte[] Below, byte[] Diagonal)
{
    public const int Sampled = 1000;

    /// <summary>Samples the same places in every picture of one size, or gives null if it is one pixel wide or high.</summary>
    public static Neighbours? Of(Picture picture)
    {
        if (picture.Width < 2 || picture.Height < 2)
        {
            return null;
        }

        Random random = Draws.For(0, "neighbours");
        int[] places =
        [
            .. Enumerable.Range(0, Sampled)
                .Select(_ => (random.Next(picture.Height - 1) * picture.Width) + random.Next(picture.Width - 1)),
        ];
        byte[] At(int offset) => [.. places.Select(place => picture.HighByte((place + offset) * picture.Channels))];
        return new Neighbours(At(0), At(1), At(picture.Width), At(picture.Width + 1));
    }
}
