using System.Buffers;
using System.Diagnostics;
using System.Runtime;

namespace CipherBench.Cli.Worker;

/// <summary>
/// Brings a worker to the state of a long-lived app: fully compiled code, and memory that has been used before.
/// </summary>
internal static class WarmUp
{
    /// <summary>The runtime's settings for a warm worker, in hex. Tiering and profile-guided optimisation stay on.</summary>
    public static readonly (string Name, string Value)[] RuntimeSettings =
    [
        // Calls are counted after 4 ms instead of 100, so the same final code comes sooner.
        ("DOTNET_TC_CallCountingDelayMs", "4"),

        // Garbage is collected every 4 MB. By default that is so rare that a few short slices would never pay for it.
        ("DOTNET_GCgen0size", "400000"),
    ];

    // A method moves up a tier after 30 calls, and needs two such steps.
    private const int PassesInABurst = 32;
    private const int MostBursts = 12;

    // Every other call is cut, since a long one will be.
    private const int PieceBytes = 8192;

    // On one processor the runtime waits ten times as long before it counts.
    private static readonly TimeSpan Rest = TimeSpan.FromMilliseconds(Environment.ProcessorCount == 1 ? 50 : 5);
    private static readonly TimeSpan LongestRest = TimeSpan.FromSeconds(3);

    // A slow call's time goes to inner methods, which get their 30 calls at once. The outer ones don't matter.
    private static readonly TimeSpan LongestBurst = TimeSpan.FromMilliseconds(60);

    private static byte[]? _garbage;

    /// <param name="cases">Short cases that between them run all the code that will be timed.</param>
    public static void Run(LoadedCase[] cases)
    {
        UntilCompiled(cases);
        StockThePool();

        // The first use of a page costs more than a short call does.
        for (int collections = GC.CollectionCount(0) + 2; GC.CollectionCount(0) < collections;)
        {
            Volatile.Write(ref _garbage, new byte[8192]);
        }
    }

    // A long stream is timed from its first call, which must not pay for the chunks that the short cases never needed.
    private static void StockThePool()
    {
        const int LargestChunk = 2 << 20;
        for (int length = PieceBytes; length <= LargestChunk; length *= 2)
        {
            byte[] input = ArrayPool<byte>.Shared.Rent(length);
            byte[] output = ArrayPool<byte>.Shared.Rent(length);
            ArrayPool<byte>.Shared.Return(input, clearArray: true);
            ArrayPool<byte>.Shared.Return(output, clearArray: true);
        }
    }

    /// <summary>Runs the cases in bursts, until a whole burst gives the JIT nothing to do.</summary>
    private static void UntilCompiled(LoadedCase[] cases)
    {
        long compiled = 0;
        for (int burst = 0; burst < MostBursts && compiled != JitInfo.GetCompiledMethodCount(); burst++)
        {
            compiled = JitInfo.GetCompiledMethodCount();
            long start = Stopwatch.GetTimestamp();
            for (int pass = 0; pass < PassesInABurst && Stopwatch.GetElapsedTime(start) < LongestBurst; pass++)
            {
                foreach (LoadedCase one in cases)
                {
                    one.Rehearse(pieceBytes: pass % 2 == 0 ? 0 : PieceBytes);
                }
            }

            RestWhileCompiling();
        }
    }

    // The JIT works on a thread of its own, and running on beside it would take a processor from the other workers.
    private static void RestWhileCompiling()
    {
        long start = Stopwatch.GetTimestamp();
        for (int idle = 0; idle < 2 && Stopwatch.GetElapsedTime(start) < LongestRest;)
        {
            TimeSpan used = Environment.CpuUsage.TotalTime;
            long compiled = JitInfo.GetCompiledMethodCount();
            Thread.Sleep(Rest);
            bool didNothing = Environment.CpuUsage.TotalTime - used < Rest / 8 && compiled == JitInfo.GetCompiledMethodCount();
            idle = didNothing && !IsAnotherThreadReady() ? idle + 1 : 0;
        }
    }

    // On a busy machine the JIT may have done nothing only because it is waiting for a processor. Linux tells.
    private static bool IsAnotherThreadReady()
    {
        int ready = 0;
        foreach (string thread in OperatingSystem.IsLinux() ? Directory.GetDirectories("/proc/self/task") : [])
        {
            try
            {
                ready += File.ReadAllBytes($"{thread}/stat").AsSpan().IndexOf(") R "u8) >= 0 ? 1 : 0;
            }
            catch (IOException)
            {
                // It has just ended.
            }
        }

        return ready > 1;
    }
}
