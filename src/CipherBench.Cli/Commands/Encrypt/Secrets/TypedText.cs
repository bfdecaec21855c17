using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;
using System.Text.Unicode;

namespace CipherBench.Cli.Commands.Encrypt.Secrets;

/// <summary>Checks that someone who sees a password or a text key would type the same bytes.</summary>
internal static partial class TypedText
{
    /// <summary>Names what a person can't see in the text, and may not type again, or gives null.</summary>
    public static string? FindSurprise(ReadOnlySpan<byte> secret)
    {
        string text = Encoding.UTF8.GetString(secret);
        return !Utf8.IsValid(secret) ? "isn't UTF-8"
            : text.AsSpan().Trim().Length < text.Length ? "starts or ends with white space"
            : text.EnumerateRunes().Any(IsInvisible) ? "has an invisible character"
            : DecomposedLetter().IsMatch(text) ? "has a letter that is stored in parts, such as an accent apart from its base"
            : null;
    }

    private static bool IsInvisible(Rune rune) => rune.Value switch
    {
        ' ' => false,

        // Fillers, a blank in Braille and variation selectors show nothing, though Unicode files them with visible characters.
        0x034F or 0x115F or 0x1160 or 0x17B4 or 0x17B5 or 0x2800 or 0x3164 or 0xFFA0 => true,
        (>= 0x180B and <= 0x180F) or (>= 0xFE00 and <= 0xFE0F) or (>= 0xE0100 and <= 0xE01EF) => true,
        _ => Rune.IsWhiteSpace(rune) || Rune.GetUnicodeCategory(rune) is UnicodeCategory.Control or UnicodeCategory.Format,
    };

    // The tool runs without ICU, where .NET calls all text normalised. Most marks in Indic scripts and Thai are typed apart,
    // so only the pairs that Unicode composes count there.
    [GeneratedRegex(
        """
          [\u0300-\u036F]                                           # Latin, Greek and Cyrillic accents
        | [\u1100-\u11FF]                                           # the parts of Korean syllables
        | [\u3099\u309A]                                            # Japanese voicing marks
        | [\u0627\u0648\u064A\u06C1\u06D2\u06D5] [\u0653-\u0655]    # Arabic
        | [\u0928\u0930\u0933] \u093C                               # Devanagari
        | \u09C7 [\u09BE\u09D7]                                     # Bengali
        | \u0B47 [\u0B3E\u0B56\u0B57]                               # Odia
        | [\u0B92\u0BC6\u0BC7] [\u0BBE\u0BD7]                       # Tamil
        | \u0C46 \u0C56                                             # Telugu
        | [\u0CBF\u0CC6\u0CCA] [\u0CC2\u0CD5\u0CD6]                 # Kannada
        | [\u0D46\u0D47] [\u0D3E\u0D57]                             # Malayalam
        | [\u0DD9\u0DDC] [\u0DCA\u0DCF\u0DDF]                       # Sinhala
        | \u1025 \u102E                                             # Burmese
        | [\u1B05-\u1B11\u1B3A-\u1B42] \u1B35                       # Balinese
        """,
        RegexOptions.IgnorePatternWhitespace)]
    private static partial Regex DecomposedLetter();
}
