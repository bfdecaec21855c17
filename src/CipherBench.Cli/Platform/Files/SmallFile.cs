using System.Text;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Platform.Files;

/// <summary>Reads a text file that is taken whole, with a limit, so that the wrong file can't exhaust memory.</summary>
internal static class SmallFile
{
    private static readonly UTF8Encoding Strict = new(encoderShouldEmitUTF8Identifier: true, throwOnInvalidBytes: true);

    /// <summary>
    /// Gives the content as UTF-8 without a byte-order mark. <paramref name="what"/> is for messages, as in "a study".
    /// </summary>
    public static ReadOnlyMemory<byte> ReadUtf8(string path, long limit, string what)
    {
        void RequireWithinLimit(long length)
        {
            if (length > limit)
            {
                throw new InputException(
                    $"'{path}' is over {ByteSize.Format(limit)}, the limit for {what}. Check that it is the right file.");
            }
        }

        // In pieces, because a pipe has no length to check beforehand.
        using FileStream file = ReadableFile.Open(path);
        RequireWithinLimit(file.CanSeek ? file.Length : 0);
        using var reader = new StreamReader(file, Strict);
        var text = new StringBuilder();
        char[] buffer = new char[64 * ByteSize.KB];
        try
        {
            for (int read; (read = reader.Read(buffer)) > 0;)
            {
                RequireWithinLimit(text.Append(buffer, 0, read).Length);
            }
        }
        catch (DecoderFallbackException cause)
        {
            throw new InputException($"'{path}' is not text in UTF-8. Check that it is the right file, and save it as UTF-8.", cause);
        }

        return Encoding.UTF8.GetBytes(text.ToString());
    }
}
