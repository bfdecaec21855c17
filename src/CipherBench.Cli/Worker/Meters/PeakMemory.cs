using System.Diagnostics;
using System.Runtime.InteropServices;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>The most physical memory that this process has held.</summary>
internal static partial class PeakMemory
{
    public static long? Read()
    {
        using var self = Process.GetCurrentProcess();
        long peak = OperatingSystem.IsMacOS() ? ReadOnMac() : self.PeakWorkingSet64;
        return peak > 0 ? peak : null;
    }

    /// <summary>.NET reports 0 there. In struct rusage, the peak in bytes follows two timevals.</summary>
    private static unsafe long ReadOnMac()
    {
        long* usage = stackalloc long[18];
        return GetUsage(0, usage) == 0 ? usage[4] : 0;
    }

    [LibraryImport("libc", EntryPoint = "getrusage")]
    private static unsafe partial int GetUsage(int who, long* usage);
}
