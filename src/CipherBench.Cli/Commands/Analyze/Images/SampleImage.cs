namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>Draws the sample: a padlock in a landscape. Its flat colours are what a weak cipher can't hide.</summary>
internal static class SampleImage
{
    public const string Name = "sample.png";

    // The size for which papers quote the critical values of NPCR and UACI.
    private const int Side = 256;

    public static Picture Draw()
    {
        byte[] bytes = new byte[Side * Side * 3];
        for (int pixel = 0; pixel < Side * Side; pixel++)
        {
            (int y, int x) = Math.DivRem(pixel, Side);
            int colour = Padlock(x, y) ?? Landscape(x, y);
            (bytes[3 * pixel], bytes[(3 * pixel) + 1], bytes[(3 * pixel) + 2]) =
                ((byte)(colour >> 16), (byte)(colour >> 8), (byte)colour);
        }

        return new Picture(Side, Side, 3, bytes);
    }

    private static int? Padlock(int x, int y)
    {
        int across = Math.Abs(x - 128);
        if (InCircle(across, y, Math.Min(across, 56), Math.Clamp(y, 126, 204), 12))
        {
            bool inKeyhole = InCircle(x, y, 128, 152, 16) || (y is >= 152 and <= 194 && across <= 3 + ((y - 152) / 5));
            return inKeyhole ? 0x2B2118 : 0xF2B134;
        }

        int bend = Math.Min(y, 82);
        return y < 120 && InCircle(x, bend, 128, 82, 50) && !InCircle(x, bend, 128, 82, 29) ? 0x3D4654 : null;
    }

    private static int Landscape(int x, int y)
    {
        if (InCircle(x, y, 40, 420, 232))
        {
            // A gradient, so that the histogram has more than a few spikes.
            return 0x3F9D54 - ((y - 188) * 0x000100) - (x / 8 * 0x010001);
        }

        return InCircle(x, y, 240, 350, 180) ? 0x2E7250 : InCircle(x, y, 218, 38, 24) ? 0xFFF4C2 : 0x8EC9F0;
    }

    private static bool InCircle(int x, int y, int centreX, int centreY, int radius) =>
        ((x - centreX) * (x - centreX)) + ((y - centreY) * (y - centreY)) <= radius * radius;
}
