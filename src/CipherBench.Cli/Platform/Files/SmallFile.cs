using System.Text;
using System.Text.Unicode;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Platform.Files;

/// <summary>Reads a text file that is taken whole, with a limit, so that the wrong file can't exhaust memory.</summary>
internal static class SmallFile
{
    /// <summary>
    /// Gives the content as UTF-8 without a byte-order mark. <paramref name="what"/> is for messages, as in "a study".
    /// </summary>
    public static ReadOnlyMemory<byte> ReadUtf8(string path, long limit, string what)
    {
        long WithinLimit(long bytes) => bytes <= limit
            ? bytes
            : throw new InputException(
                $"'{path}' is over {ByteSize.Format(limit)}, the limit for {what}. Check that it is the right file.");

        // As a stream, because a pipe has no length to check beforehand.
        using FileStream file = ReadableFile.Open(path);
        using var content = new MemoryStream((int)WithinLimit(file.CanSeek ? file.Length : 0));
        byte[] buffer = new byte[64 * ByteSize.KB];
        for (int read; (read = file.Read(buffer)) > 0;)
        {
            WithinLimit(content.Length + read);
            content.Write(buffer, 0, read);
        }

        ReadOnlyMemory<byte> text = ToUtf8(new ArraySegment<byte>(content.GetBuffer(), 0, (int)content.Length));
        return Utf8.IsValid(text.Span) && !text.Span.Contains((byte)0)
            ? text
            : throw new InputException(
                $"'{path}' is not text in UTF-8, or in UTF-16 with a byte-order mark. "
                + "Check that it is the right file, and save it as UTF-8.");
    }

    /// <summary>Drops a byte-order mark and converts UTF-16. Other bytes stay as they are, valid UTF-8 or not.</summary>
    public static ReadOnlyMemory<byte> ToUtf8(ArraySegment<byte> content)
    {
        using var reader = new StreamReader(new MemoryStream(content.Array!, content.Offset, content.Count));
        reader.Peek();
        return reader.CurrentEncoding is not UTF8Encoding
            ? Encoding.UTF8.GetBytes(reader.ReadToEnd())
            : content.AsMemory(content.AsSpan().StartsWith(Encoding.UTF8.Preamble) ? Encoding.UTF8.Preamble.Length : 0);
    }
}
