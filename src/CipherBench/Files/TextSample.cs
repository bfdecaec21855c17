namespace CipherBench.Files;

/// <summary>Tells ciphertext that is written as text from the bytes themselves, by its start.</summary>
internal static class TextSample
{
    public const string Hex = "hex text";

    /// <summary>From this length on, random bytes pass for text less than once in a million times.</summary>
    public const int SureLength = 16;

    // Random bytes of this length are all Base64 about once in 20,000 times.
    private const int ShortestBase64 = 8;

    /// <summary>Names the kind of text, or gives null for what may well be binary.</summary>
    public static string? Describe(byte[] start)
    {
        using var reader = new StreamReader(new MemoryStream(start));
        string whole = reader.ReadToEnd();
        string text = string.Concat(whole.Where(letter => !char.IsWhiteSpace(letter)));
        bool endsAsText = text.Length >= 2 && whole[^1] is '\n' or '=';
        if (text.Length < ShortestBase64 && !endsAsText)
        {
            return null;
        }

        return text.All(char.IsAsciiHexDigit) ? Hex
            : text.All(letter => char.IsAsciiLetterOrDigit(letter) || "+/-_=".Contains(letter)) ? "Base64 text"
            : text.Length >= SureLength && text.All(letter => letter is > ' ' and <= '~') ? "text"
            : null;
    }
}
