using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>A fixed piece of work, whose time shows how fast the machine is at the moment.</summary>
/// <remarks>
/// Like a cipher, it mixes table look-ups with additions and rotations, but it rests on no library that an update could
/// change. Stored results hold its times, so the work must stay exactly as it is in every release.
/// </remarks>
internal static class Yardstick
{
    private const int Steps = 140_000;

    private static readonly uint[] Table = [.. Enumerable.Range(1, 1024).Select(index => (uint)index * 0x9E3779B9u)];

    public static Slice Run(int processor)
    {
        Processors.MoveTo(processor);
        Work(Table, Steps / 8);
        (ThreadClock? before, long start) = (ThreadClock.Read(), Stopwatch.GetTimestamp());
        Work(Table, Steps);
        double elapsed = Stopwatch.GetElapsedTime(start).TotalNanoseconds;
        return new Slice(1, elapsed) { LostNs = ThreadClock.Read()?.LostSince(before!.Value, elapsed) };
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static uint Work(uint[] table, int steps)
    {
        (uint left, uint right) = (1, 2);
        for (int step = 0; step < steps; step++)
        {
            uint looked = ((table[left >> 24] + table[256 + (byte)(left >> 16)]) ^ table[512 + (byte)(left >> 8)])
                + table[768 + (byte)left];
            (left, right) = (right ^ looked, left);
        }

        // Independent work fills the core, and so feels a neighbour on its other thread far more than the chain above does.
        (uint a, uint b, uint c, uint d, uint e, uint f, uint g, uint h) = (left, right, 3, 4, 5, 6, 7, 8);
        for (int step = 0; step < steps; step++)
        {
            (a, c, e, g) = (a + b, c + d, e + f, g + h);
            (b, d) = (uint.RotateLeft(b, 7) ^ a, uint.RotateLeft(d, 9) ^ c);
            (f, h) = (uint.RotateLeft(f, 13) ^ e, uint.RotateLeft(h, 18) ^ g);
        }

        return a ^ c ^ e ^ g;
    }
}
