using System.Globalization;

namespace CipherBench.Cli.Model.Cases;

/// <summary>The parts of NAME[-BITS][-MODE], before they are looked up.</summary>
internal sealed record CipherName(string Cipher, int? Bits, BlockMode? Mode)
{
    public static CipherName Split(string text)
    {
        (string rest, string last) = CutLast(text);
        BlockMode? mode = BlockMode.Find(last);
        text = mode is null ? text : rest;
        (rest, last) = CutLast(text);
        return int.TryParse(last, NumberStyles.None, CultureInfo.InvariantCulture, out int bits)
            ? new(rest, bits, mode)
            : new(text, null, mode);
    }

    private static (string Before, string Last) CutLast(string text) =>
        text.LastIndexOf('-') is var hyphen and > 0 ? (text[..hyphen], text[(hyphen + 1)..]) : (text, "");
}
