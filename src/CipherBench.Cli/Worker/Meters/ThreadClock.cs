using System.Runtime.InteropServices;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>The processor time of the calling thread, and how often the thread has chosen to wait.</summary>
internal readonly partial record struct ThreadClock(long CpuNs, long Waits)
{
    private const int ThreadCpuTime = 3;
    private const int ThisThread = 1;

    /// <summary>Gives null outside Linux, the only system that counts both finely enough.</summary>
    public static unsafe ThreadClock? Read()
    {
        // In struct rusage, the count of voluntary switches is the seventeenth word.
        nint* usage = stackalloc nint[18];
        nint* time = stackalloc nint[2];
        return OperatingSystem.IsLinux() && GetUsage(ThisThread, usage) == 0 && GetTime(ThreadCpuTime, time) == 0
            ? new ThreadClock((time[0] * 1_000_000_000L) + time[1], usage[16])
            : null;
    }

    /// <summary>
    /// Gives the part of a stretch in which something else had the processor. Work that waits by design, for a disk or
    /// for other threads, can't be judged by its processor time, and gives null.
    /// </summary>
    public double? LostSince(ThreadClock start, double elapsedNs) =>
        Waits == start.Waits ? Math.Max(0, elapsedNs - (CpuNs - start.CpuNs)) : null;

    [LibraryImport("libc", EntryPoint = "getrusage")]
    private static unsafe partial int GetUsage(int who, nint* usage);

    [LibraryImport("libc", EntryPoint = "clock_gettime")]
    private static unsafe partial int GetTime(int clock, nint* time);
}
