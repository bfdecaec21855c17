using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace CipherBench.Cli.Platform.Files;

/// <summary>Waits until what was written would outlast a power cut.</summary>
internal static class Disk
{
    private const int Interrupted = 4;

    // EINVAL, EROFS and ENOTSUP, from a pipe or a file system that has nothing to flush.
    private static readonly int[] NothingToFlush = [22, 30, 95];

    public static void Flush(SafeFileHandle file)
    {
        if (!OperatingSystem.IsLinux())
        {
            RandomAccess.FlushToDisk(file);
            return;
        }

        // .NET's own call returns normally when fsync fails, which is how a network disk says that it is full.
        while (FSync(file) != 0)
        {
            int error = Marshal.GetLastPInvokeError();
            if (NothingToFlush.Contains(error))
            {
                return;
            }

            if (error != Interrupted)
            {
                throw new IOException(Marshal.GetPInvokeErrorMessage(error));
            }
        }
    }

    /// <summary>Flushes the names in a folder. That can't be done on Windows, or without the right to read it.</summary>
    public static void FlushFolder(string path)
    {
        nint folder = OperatingSystem.IsWindows() ? 0 : OpenFolder(FileIdentity.ToNative(path));
        if (folder == 0)
        {
            return;
        }

        try
        {
            using var handle = new SafeFileHandle(DescriptorOf(folder), ownsHandle: false);
            Flush(handle);
        }
        finally
        {
            _ = CloseFolder(folder);
        }
    }

    /// <summary>Creates a folder and any that are missing above it, and flushes each new name.</summary>
    public static void CreateFolder(string path)
    {
        path = Path.TrimEndingDirectorySeparator(Path.GetFullPath(path));
        if (Directory.Exists(path) || Path.GetDirectoryName(path) is not { } parent)
        {
            return;
        }

        CreateFolder(parent);
        Directory.CreateDirectory(path);
        FlushFolder(parent);
    }

    [DllImport("libc", EntryPoint = "fsync", SetLastError = true)]
    private static extern int FSync(SafeFileHandle file);

    [DllImport("libc", EntryPoint = "opendir")]
    private static extern nint OpenFolder(byte[] path);

    [DllImport("libc", EntryPoint = "dirfd")]
    private static extern int DescriptorOf(nint folder);

    [DllImport("libc", EntryPoint = "closedir")]
    private static extern int CloseFolder(nint folder);
}
