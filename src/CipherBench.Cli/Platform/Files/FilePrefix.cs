namespace CipherBench.Cli.Platform.Files;

internal static class FilePrefix
{
    /// <summary>Reads the first <paramref name="length"/> bytes of a file, or all of a shorter one.</summary>
    public static byte[] Read(string path, long length)
    {
        using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);
        byte[] prefix = new byte[Math.Min(length, file.Length)];
        file.ReadExactly(prefix);
        return prefix;
    }
}
