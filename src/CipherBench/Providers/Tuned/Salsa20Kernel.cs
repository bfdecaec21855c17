using System.Runtime.CompilerServices;
using CipherBench.Providers.Tuned.Lanes;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned;

/// <summary>The Salsa20 block function (Bernstein, 2005). It has no table look-ups.</summary>
internal readonly unsafe struct Salsa20Kernel : IKeystreamKernel
{
    public static ReadOnlySpan<byte> ConstantAndKeyWords => [0, 5, 10, 15, 1, 2, 3, 4, 11, 12, 13, 14];

    public static int CounterWord => 8;

    public static int NonceEnd => 8;

    // Each step needs a register for its sum, and two states would leave none.
    public static bool RunsInPairs => false;

    [MethodImpl(Loop)]
    public static void Prepare<TLanes, T>(T* start, T* work)
        where TLanes : ILanes<T>
        where T : unmanaged
    {
        // Column n starts on the diagonal, at word 5n, and wraps around.
        for (nint a = 5; a <= 15; a += 5)
        {
            nint b = (a + 4) & 15, c = (a + 8) & 15, d = (a + 12) & 15;
            T xa = start[a], xb = start[b], xc = start[c], xd = start[d];
            QuarterRound<TLanes, T>(ref xa, ref xb, ref xc, ref xd);
            work[a] = xa;
            work[b] = xb;
            work[c] = xc;
            work[d] = xd;
        }
    }

    [MethodImpl(Loop)]
    public static void XorBatch<TLanes, T>(T* start, T* work, byte* input, byte* output)
        where TLanes : ILanes<T>
        where T : unmanaged
    {
        T x0 = start[0], x4 = start[4], x8 = start[8], x12 = start[12];
        QuarterRound<TLanes, T>(ref x0, ref x4, ref x8, ref x12);
        T x1 = work[1], x5 = work[5], x9 = work[9], x13 = work[13];
        T x2 = work[2], x6 = work[6], x10 = work[10], x14 = work[14];
        T x3 = work[3], x7 = work[7], x11 = work[11], x15 = work[15];

        // All the steps share these. Given sums of their own, the JIT would rank them below the state and spill each one.
        (T, T, T, T) sums;
        for (int round = 2; ; round += 2)
        {
            // Rows, then columns. Read downwards, each three words are one quarter round.
            Stir<TLanes, T>(7, out sums, ref x1, x0, x3, ref x6, x5, x4, ref x11, x10, x9, ref x12, x15, x14);
            Stir<TLanes, T>(9, out sums, ref x2, x1, x0, ref x7, x6, x5, ref x8, x11, x10, ref x13, x12, x15);
            Stir<TLanes, T>(13, out sums, ref x3, x2, x1, ref x4, x7, x6, ref x9, x8, x11, ref x14, x13, x12);
            Stir<TLanes, T>(18, out sums, ref x0, x3, x2, ref x5, x4, x7, ref x10, x9, x8, ref x15, x14, x13);
            if (round == 20)
            {
                break;
            }

            Stir<TLanes, T>(7, out sums, ref x4, x0, x12, ref x9, x5, x1, ref x14, x10, x6, ref x3, x15, x11);
            Stir<TLanes, T>(9, out sums, ref x8, x4, x0, ref x13, x9, x5, ref x2, x14, x10, ref x7, x3, x15);
            Stir<TLanes, T>(13, out sums, ref x12, x8, x4, ref x1, x13, x9, ref x6, x2, x14, ref x11, x7, x3);
            Stir<TLanes, T>(18, out sums, ref x0, x12, x8, ref x5, x1, x13, ref x10, x6, x2, ref x15, x11, x7);
        }

        TLanes.XorHalfBlocks(start, input, output, x0, x1, x2, x3, x4, x5, x6, x7);
        TLanes.XorHalfBlocks(start + 8, input + 32, output + 32, x8, x9, x10, x11, x12, x13, x14, x15);
    }

    [MethodImpl(Step)]
    private static void QuarterRound<TLanes, T>(ref T a, ref T b, ref T c, ref T d)
        where TLanes : ILanes<T>
        where T : unmanaged
    {
        b = TLanes.XorRotated(b, TLanes.Add(a, d), 7);
        c = TLanes.XorRotated(c, TLanes.Add(b, a), 9);
        d = TLanes.XorRotated(d, TLanes.Add(c, b), 13);
        a = TLanes.XorRotated(a, TLanes.Add(d, c), 18);
    }

    /// <summary>The step <c>a ^= (b + c) &lt;&lt;&lt; bits</c>, interleaved across four quarter rounds.</summary>
    [MethodImpl(Step)]
    private static void Stir<TLanes, T>(
        int bits,
        out (T S0, T S1, T S2, T S3) sums,
        ref T a0, T b0, T c0, ref T a1, T b1, T c1, ref T a2, T b2, T c2, ref T a3, T b3, T c3)
        where TLanes : ILanes<T>
        where T : unmanaged
    {
        sums.S0 = TLanes.Add(b0, c0);
        sums.S1 = TLanes.Add(b1, c1);
        sums.S2 = TLanes.Add(b2, c2);
        sums.S3 = TLanes.Add(b3, c3);
        a0 = TLanes.XorRotated(a0, sums.S0, bits);
        a1 = TLanes.XorRotated(a1, sums.S1, bits);
        a2 = TLanes.XorRotated(a2, sums.S2, bits);
        a3 = TLanes.XorRotated(a3, sums.S3, bits);
    }
}
