using System.Text;
using System.Text.RegularExpressions;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Platform.Streams;
using CipherBench.Files;

namespace CipherBench.Cli.Commands.Encrypt;

/// <summary>Decodes data that has no header. Many ciphers decrypt any bytes, so a wrong encoding must be caught here.</summary>
internal static partial class CiphertextSource
{
    /// <summary>Reads the start of the input, and gives all of it decoded. The encoding is null if none was named.</summary>
    public static Stream Open(Stream input, TextEncoding? encoding, bool detectsTampering)
    {
        var written = SampledStream.Open(input);
        FileSignature.ThrowIfFernet(written.Start);
        var decoded = SampledStream.Open(DecodingStream.Over(written, encoding ?? TextEncoding.Binary));
        if (!detectsTampering && FindFault(written.Start, decoded.Start, encoding) is { } fault)
        {
            throw new InputException(fault);
        }

        return decoded;
    }

    private static string? FindFault(byte[] written, byte[] decoded, TextEncoding? encoding) => encoding switch
    {
        null when Describe(written) is { } text =>
            $"The data looks like {text}. Give --encoding base64 or --encoding hex, or --encoding binary if these bytes "
            + "really are the ciphertext.",
        null or TextEncoding.Binary => null,

        // Every hex digit is also a letter of Base64.
        TextEncoding.Base64 when written.Length >= TextSample.SureLength && TextSample.Describe(written) == TextSample.Hex =>
            "The data looks like hex text, not Base64. Give --encoding hex.",
        _ when decoded.Length >= TextSample.SureLength && TextSample.Describe(decoded) is { } text =>
            $"Once decoded, the data still looks like {text}, so it was probably encoded twice. Decode it once with another "
            + "program, and then give the --encoding of the result.",
        _ => null,
    };

    /// <summary>Also finds text amid other bytes: curly quotes, accented names or the zeros of unmarked UTF-16.</summary>
    private static string? Describe(byte[] written)
    {
        string letters = Encoding.Latin1.GetString(written).Replace("\0", "", StringComparison.Ordinal);
        return TextSample.Describe(written) ?? (EncodedBlock().IsMatch(letters) ? "text, at least in part" : null);
    }

    // One 16-byte block in Base64. A sample of random bytes holds such a run less than once in a billion times.
    [GeneratedRegex("[A-Za-z0-9+/=_-]{24}")]
    private static partial Regex EncodedBlock();
}
