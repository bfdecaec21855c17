using System.Security.Cryptography;
using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Platform.Streams;

/// <summary>Writes bytes as one line of Base64 or lower-case hex, or as they are. Disposal never finishes the text.</summary>
internal sealed class EncodingStream(Stream destination, TextEncoding encoding) : WriteOnlyStream
{
    private const int HexPiece = 32 * 1024;

#pragma warning disable CA2213 // Disposing it would finish the text, even after a failure.
    private readonly CryptoStream? _base64 = encoding == TextEncoding.Base64
        ? new CryptoStream(destination, new ToBase64Transform(), CryptoStreamMode.Write, leaveOpen: true)
        : null;
#pragma warning restore CA2213

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        if (encoding != TextEncoding.Hex)
        {
            (_base64 ?? destination).Write(buffer);
            return;
        }

        Span<byte> text = stackalloc byte[2 * Math.Min(buffer.Length, HexPiece)];
        for (int written; !buffer.IsEmpty; buffer = buffer[(written / 2)..])
        {
            Convert.TryToHexStringLower(buffer[..Math.Min(buffer.Length, HexPiece)], text, out written);
            destination.Write(text[..written]);
        }
    }

    /// <summary>Writes the last, partial group of Base64.</summary>
    public void Finish() => _base64?.FlushFinalBlock();

    public override void Flush() => destination.Flush();
}
