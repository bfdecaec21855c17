using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>One of Linux's performance counters (perf_event_open), for this thread and the threads that it starts.</summary>
internal sealed partial class PerfCounter(SafeFileHandle handle) : IDisposable
{
    /// <summary>Processor cycles. Most virtual machines have no such counter.</summary>
    public static readonly Event Cycles = new(Type: 0, Config: 0);

    // Inherit, and leave out the kernel and the hypervisor: only root may count those.
    private const ulong Flags = (1 << 1) | (1 << 5) | (1 << 6);
    private const ulong ReportTimeEnabledAndRunning = 3;
    private const nint CloseOnExec = 8;

    /// <summary>Gives null where the system has no such counter or doesn't let this user read it.</summary>
    public static unsafe PerfCounter? TryOpen(Event counted)
    {
        nint call = RuntimeInformation.ProcessArchitecture switch { Architecture.X64 => 298, Architecture.Arm64 => 241, _ => 0 };
        if (!OperatingSystem.IsLinux() || call == 0)
        {
            return null;
        }

        // The first version of struct perf_event_attr: type and size, config, two unused words, read format, flags.
        ulong* attributes = stackalloc ulong[8]
        {
            counted.Type | (64UL << 32), counted.Config, 0, 0, ReportTimeEnabledAndRunning, Flags, 0, 0,
        };
        nint descriptor = Syscall(call, attributes, process: 0, cpu: -1, group: -1, CloseOnExec);
        return descriptor < 0 ? null : new PerfCounter(new SafeFileHandle(descriptor, ownsHandle: true));
    }

    /// <summary>Gives the count so far, or null if the counter had to be shared and so missed some of it.</summary>
    public unsafe double? Read()
    {
        ulong* values = stackalloc ulong[3];
        return ReadDescriptor(handle, values, 3 * sizeof(ulong)) == 3 * sizeof(ulong) && values[1] == values[2]
            ? values[0]
            : null;
    }

    public void Dispose() => handle.Dispose();

    [LibraryImport("libc", EntryPoint = "syscall")]
    private static unsafe partial nint Syscall(nint number, ulong* attributes, nint process, nint cpu, nint group, nint flags);

    [LibraryImport("libc", EntryPoint = "read")]
    private static unsafe partial nint ReadDescriptor(SafeFileHandle descriptor, ulong* buffer, nint length);

    public readonly record struct Event(uint Type, ulong Config);
}
