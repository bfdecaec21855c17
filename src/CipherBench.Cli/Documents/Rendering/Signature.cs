using System.Buffers.Binary;
using System.IO.Hashing;
using System.Text;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Documents.Rendering;

/// <summary>Marks every chart, table and picture at its start, so that they can be told from the user's own files.</summary>
internal static class Signature
{
    private const string Text = "Written by CipherBench, and replaced when the report is.";

    /// <summary>The length of a PNG's magic number and header chunk, which must come first.</summary>
    private const int PngHeaderSize = 33;

    public static byte[] OnSvg(string svg) => Encoding.UTF8.GetBytes($"<!-- {Text} -->\n{svg}");

    public static byte[] OnLatex(string latex) => Encoding.UTF8.GetBytes($"% {Text}\n{latex}");

    /// <summary>Adds a text chunk: its length, its type and data, and their checksum.</summary>
    public static byte[] OnPng(byte[] png)
    {
        byte[] body = Encoding.ASCII.GetBytes($"tEXtComment\0{Text}");
        byte[] chunk = [0, 0, 0, (byte)(body.Length - 4), .. body, 0, 0, 0, 0];
        BinaryPrimitives.WriteUInt32BigEndian(chunk.AsSpan(^4), Crc32.HashToUInt32(body));
        return [.. png.Take(PngHeaderSize), .. chunk, .. png.Skip(PngHeaderSize)];
    }

    public static bool IsOn(string path)
    {
        try
        {
            // Opening a named pipe would wait for a writer.
            return FileIdentity.Of(path) is { Kind: FileKind.Regular }
                && Encoding.Latin1.GetString(FilePrefix.Read(path, 128)).Contains(Text, StringComparison.Ordinal);
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            return false;
        }
    }
}
