using System.Text;

namespace CipherBench.Cli.Commands.Encrypt.Secrets;

/// <summary>A password file is one line. Its byte-order mark and line ending are dropped, and nothing else.</summary>
internal static class PasswordFile
{
    private const int LongestForOpenSsl = 1023;

    public static byte[] Parse(byte[] content, string path)
    {
        ReadOnlySpan<byte> text = WithoutMark(content);
        int end = text.IndexOf((byte)'\n') is >= 0 and int found ? found : text.Length;
        ReadOnlySpan<byte> line = text[..end] is [.. var start, (byte)'\r'] ? start : text[..end];
        string? fault =
            line.Contains((byte)0) ? "isn't text, or is UTF-16 without a byte-order mark"
            : text[end..].ContainsAnyExcept(" \t\r\n"u8) ? "has more than one line"
            : line.IsEmpty ? "is empty"
            : null;
        return fault is null
            ? line.ToArray()
            : throw new InputException(
                $"The password file '{path}' {fault}. Save the password alone on its first line, in UTF-8.");
    }

    /// <summary>Says how <c>openssl enc -pass file:</c> would get another password from the same file, or gives null.</summary>
    public static string? FindOpenSslDifference(byte[] content, ReadOnlySpan<byte> password) =>
        !content.AsSpan().StartsWith(password) ? "takes this file's byte-order mark for part of the password"
        : password.Length > LongestForOpenSsl ? "reads only the first 1,023 bytes of a password file"
        : content.AsSpan(password.Length) is [(byte)'\r', ..] && !OperatingSystem.IsWindows()
            ? "takes the carriage return that ends this file's line for part of the password"
        : null;

    /// <summary>Converts UTF-16, as Windows saves it. Other bytes stay as they are, since an old password may not be UTF-8.</summary>
    private static ReadOnlySpan<byte> WithoutMark(byte[] content)
    {
        using var reader = new StreamReader(new MemoryStream(content));
        string text = reader.ReadToEnd();
        return reader.CurrentEncoding is UTF8Encoding
            ? content.AsSpan(content.AsSpan().StartsWith(Encoding.UTF8.Preamble) ? Encoding.UTF8.Preamble.Length : 0)
            : Encoding.UTF8.GetBytes(text);
    }
}
