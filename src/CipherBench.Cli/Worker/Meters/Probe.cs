using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>A look at the core, which takes a few microseconds.</summary>
/// <remarks>Stored results are compared by what these loops took, so they must stay exactly as they are.</remarks>
/// <param name="MultiplicationNs">A link in a chain of multiplications, which only the clock affects.</param>
/// <param name="StepNs">A step that fills the integer units, and so is slowed by another thread on the same core.</param>
internal readonly record struct Probe(double MultiplicationNs, double StepNs)
{
    private const MethodImplOptions Loop = MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining;
    private const int ChainLoops = 2000;
    private const int LinksInALoop = 4;
    private const int WideSteps = 4000;

    // The loops start from this and end in it, so that the compiler can't work them out or drop them.
    private static ulong _seed = (ulong)Environment.TickCount64 | 1;

    [MethodImpl(Loop)]
    public static Probe Take() => new(TimeMultiplications(), TimeWideSteps());

    /// <summary>Finds how many cycles a multiplication takes, from a chain of additions, which take one each.</summary>
    public static int CyclesInAMultiplication()
    {
        const int Tries = 200;

        // A neighbour slows the additions more, so the ratio errs on the low side.
        const double Slack = 0.2;
        double multiplication = double.MaxValue;
        double addition = double.MaxValue;
        for (int attempt = 0; attempt < Tries; attempt++)
        {
            multiplication = Math.Min(multiplication, TimeMultiplications());
            addition = Math.Min(addition, TimeAdditions());
        }

        return Math.Max(1, (int)Math.Ceiling((multiplication / addition) - Slack));
    }

    [MethodImpl(Loop)]
    private static double TimeMultiplications()
    {
        ulong x = _seed;
        long start = Stopwatch.GetTimestamp();
        for (int loop = 0; loop < ChainLoops; loop++)
        {
            x *= x;
            x *= x;
            x *= x;
            x *= x;
        }

        return NsSince(start, x) / (ChainLoops * LinksInALoop);
    }

    [MethodImpl(Loop)]
    private static double TimeAdditions()
    {
        const int Loops = 3 * ChainLoops;
        ulong x = _seed;
        ulong y = x + 2;
        long start = Stopwatch.GetTimestamp();
        for (int loop = 0; loop < Loops; loop++)
        {
            x += y;
            y += x;
            x += y;
            y += x;
        }

        return NsSince(start, y) / (Loops * LinksInALoop);
    }

    [MethodImpl(Loop)]
    private static double TimeWideSteps()
    {
        ulong k = _seed;
        ulong a = k, b = k + 1, c = k + 2, d = k + 3, e = k + 4, f = k + 5, g = k + 6, h = k + 7;
        long start = Stopwatch.GetTimestamp();
        for (ulong step = 0; step < WideSteps; step++)
        {
            a = (a + k) ^ step;
            b = (b + k) ^ step;
            c = (c + k) ^ step;
            d = (d + k) ^ step;
            e = (e + k) ^ step;
            f = (f + k) ^ step;
            g = (g + k) ^ step;
            h = (h + k) ^ step;
        }

        return NsSince(start, a + b + c + d + e + f + g + h) / WideSteps;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static double NsSince(long start, ulong result)
    {
        _seed += result << 1;
        return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
    }
}
