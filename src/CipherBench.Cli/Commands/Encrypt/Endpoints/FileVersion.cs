using Microsoft.Win32.SafeHandles;

namespace CipherBench.Cli.Commands.Encrypt.Endpoints;

/// <summary>What differs once a file has been written to.</summary>
internal sealed record FileVersion(long Length, DateTime Written)
{
    /// <summary>Gives null for what has no length, such as a pipe.</summary>
    public static FileVersion? Of(SafeFileHandle file)
    {
        try
        {
            return new FileVersion(RandomAccess.GetLength(file), File.GetLastWriteTimeUtc(file));
        }
        catch (NotSupportedException)
        {
            return null;
        }
    }
}
