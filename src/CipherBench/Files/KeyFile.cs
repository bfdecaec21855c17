using System.Globalization;
using System.Security.Cryptography;
using System.Text;
using CipherBench.Keys;
using static System.FormattableString;

namespace CipherBench.Files;

/// <summary>Makes the content of key files. <see cref="FileSecret.FromKeyFile"/> reads it.</summary>
public static class KeyFile
{
    /// <summary>Gets the most bytes that a key file can have.</summary>
    public static int MaxLength => 64 * 1024;

    /// <summary>Generates a random key.</summary>
    /// <param name="algorithm">The algorithm that the key is for.</param>
    /// <param name="keyBits">One of its key sizes, or null for the default.</param>
    /// <returns>ASCII text: a line of hex, or for RSA a PKCS #8 private key in PEM.</returns>
    /// <exception cref="ArgumentException">The algorithm has no such key size.</exception>
    public static byte[] Generate(CipherAlgorithm algorithm, int? keyBits = null)
    {
        ArgumentNullException.ThrowIfNull(algorithm);
        byte[] key = algorithm.GenerateKey(keyBits);
        byte[] text = algorithm.Family == CipherFamily.Rsa ? ToPem("PRIVATE KEY"u8, key) : ToHex(key);
        CryptographicOperations.ZeroMemory(key);
        return text;
    }

    /// <summary>Gives the public half of an RSA key.</summary>
    /// <param name="content">An RSA key file.</param>
    /// <returns>ASCII text: a SubjectPublicKeyInfo in PEM.</returns>
    /// <exception cref="ArgumentException">The content isn't an RSA key.</exception>
    public static byte[] GetPublicKey(ReadOnlySpan<byte> content)
    {
        using var secret = FileSecret.FromKeyFile(content);
        if (secret.Kind != SecretKind.Rsa)
        {
            throw new ArgumentException("Only an RSA key has a public half.", nameof(content));
        }

        using var rsa = RSA.Create();
        if (RsaNumbers.HoldsPrivateKey(secret.Bytes))
        {
            rsa.ImportRSAPrivateKey(secret.Bytes, out _);
        }
        else
        {
            rsa.ImportRSAPublicKey(secret.Bytes, out _);
        }

        return ToPem("PUBLIC KEY"u8, rsa.ExportSubjectPublicKeyInfo());
    }

    internal static (SecretKind Kind, PreparedKey Key) Parse(ReadOnlySpan<byte> content)
    {
        if (content.Length > MaxLength)
        {
            throw new ArgumentException(
                Invariant($"A key file has at most {MaxLength} bytes, so this isn't one."), nameof(content));
        }

        // DER starts with a long sequence, which no text does.
        if (content is [0x30, 0x82, ..])
        {
            return ParseRsa(content);
        }

        Encoding encoding = content switch
        {
            [0xFF, 0xFE, ..] => Encoding.Unicode,
            [0xFE, 0xFF, ..] => Encoding.BigEndianUnicode,
            _ => Encoding.UTF8,
        };
        ReadOnlySpan<byte> body = content.StartsWith(encoding.Preamble) ? content[encoding.Preamble.Length..] : content;
        char[] text = new char[encoding.GetCharCount(body)];
        encoding.GetChars(body, text);
        byte[] utf8 = Encoding.UTF8.GetBytes(text);
        try
        {
            return text.AsSpan().IndexOf("-----BEGIN") >= 0 ? ParseRsa(utf8) : ParseHex(text);
        }
        finally
        {
            Array.Clear(text);
            CryptographicOperations.ZeroMemory(utf8);
        }
    }

    private static (SecretKind, PreparedKey) ParseRsa(ReadOnlySpan<byte> content) =>
        (SecretKind.Rsa, RsaCryptoService.Definition.KeyRules.Prepare(RsaCryptoService.Definition, content));

    /// <summary>Packs the digits at the front of the text. Errors give a position and never a character of the key.</summary>
    private static (SecretKind, PreparedKey) ParseHex(Span<char> content)
    {
        (int digits, int line, int column) = (0, 1, 1);
        foreach (char character in content)
        {
            if (char.IsAsciiHexDigit(character))
            {
                content[digits++] = character;
            }
            else if (!char.IsWhiteSpace(character) && char.GetUnicodeCategory(character) != UnicodeCategory.Format)
            {
                throw new ArgumentException(
                    Invariant($"Line {line}, column {column} isn't a hex digit. A key file holds only hex, or RSA in PEM: ")
                    + "convert a key that is in Base64 or raw bytes to hex.",
                    nameof(content));
            }

            (line, column) = character == '\n' ? (line + 1, 1) : (line, column + 1);
        }

        if (digits == 0)
        {
            throw new ArgumentException("The key is empty. Check that it was saved.", nameof(content));
        }

        return digits % 2 == 0
            ? (SecretKind.Key, new PreparedKey(Convert.FromHexString(content[..digits]), digits * 4))
            : throw new ArgumentException(
                Invariant($"The key has {digits} hex digits, and needs two for each byte. Check that all of it was copied."),
                nameof(content));
    }

    private static byte[] ToHex(byte[] key)
    {
        byte[] text = new byte[(2 * key.Length) + 1];
        Convert.TryToHexStringLower(key, text, out _);
        text[^1] = (byte)'\n';
        return text;
    }

    private static byte[] ToPem(ReadOnlySpan<byte> label, byte[] der)
    {
        byte[] text = new byte[PemEncoding.GetEncodedSize(label.Length, der.Length) + 1];
        PemEncoding.TryWriteUtf8(label, der, text, out _);
        text[^1] = (byte)'\n';
        return text;
    }
}
