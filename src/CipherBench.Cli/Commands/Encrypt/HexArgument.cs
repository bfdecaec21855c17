using System.CommandLine;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Encrypt;

internal static class HexArgument
{
    /// <summary>Tells whether an option has a word, such as "stored", in place of hex.</summary>
    public static bool IsWord(string? text, string word) => word.Equals(text?.Trim(), StringComparison.OrdinalIgnoreCase);

    /// <summary>Reads at least one byte in hex, in either case and with any spaces.</summary>
    public static byte[] Parse(Option option, string text)
    {
        string digits = string.Concat(text.Where(character => !char.IsWhiteSpace(character)));
        return digits.Length > 0 && digits.Length % 2 == 0 && digits.All(char.IsAsciiHexDigit)
            ? Convert.FromHexString(digits)
            : throw new InputException(
                $"{option.Name} takes two hex digits for each byte, not '{Names.Shorten(text)}'. Give {option.HelpName}.");
    }
}
