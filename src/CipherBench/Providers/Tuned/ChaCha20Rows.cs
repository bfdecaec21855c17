using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using CipherBench.Providers.Tuned.Lanes;
using static CipherBench.Providers.Tuned.Kernel;
using Rows = System.Runtime.Intrinsics.Vector512<uint>;

namespace CipherBench.Providers.Tuned;

/// <summary>ChaCha20 on a short run, with AVX-512. A vector holds the same row of four blocks.</summary>
/// <remarks>It has far less to set up and to wipe than a batch, in which a vector holds the same word of each block.</remarks>
internal static unsafe class ChaCha20Rows
{
    public const int LongestRun = Blocks * 64;

    private const int Blocks = 8;

    // These shuffles turn a row by one word, by two, or back by one.
    private const byte Left = 0b00_11_10_01, Across = 0b01_00_11_10, Right = 0b10_01_00_11;

    /// <summary>XORs up to <see cref="LongestRun"/> bytes with the keystream that starts at a 16-word state.</summary>
    [MethodImpl(Loop)]
    [SkipLocalsInit]
    public static void Xor(ReadOnlySpan<uint> state, byte* input, byte* output, int length)
    {
        byte* memory = stackalloc byte[LongestRun + CacheLine];
        byte* keystream = (byte*)Align(memory);
        fixed (uint* words = state)
        {
            WriteKeystream(words, (Rows*)keystream);
        }

        nint done = 0;
        for (; done + Vector128<byte>.Count <= length; done += Vector128<byte>.Count)
        {
            (Vector128.Load(input + done) ^ Vector128.Load(keystream + done)).Store(output + done);
        }

        for (; done < length; done++)
        {
            output[done] = (byte)(input[done] ^ keystream[done]);
        }

        Wipe((Rows*)keystream, Blocks);
    }

    [MethodImpl(Loop)]
    private static void WriteKeystream(uint* state, Rows* keystream)
    {
        Rows startA = Avx512F.BroadcastVector128ToVector512(state);
        Rows startB = Avx512F.BroadcastVector128ToVector512(state + 4);
        Rows startC = Avx512F.BroadcastVector128ToVector512(state + 8);
        Rows startD = Avx512F.BroadcastVector128ToVector512(state + 12);
        Rows startD0 = startD + Vector512.Create(0u, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0);
        Rows startD1 = startD + Vector512.Create(4u, 0, 0, 0, 5, 0, 0, 0, 6, 0, 0, 0, 7, 0, 0, 0);

        // Each step waits for the one before, so a second set of four blocks runs in the gaps.
        Rows a0 = startA, b0 = startB, c0 = startC, d0 = startD0;
        Rows a1 = startA, b1 = startB, c1 = startC, d1 = startD1;
        for (int round = 0; round < 20; round += 2)
        {
            Columns(ref a0, ref b0, ref c0, ref d0);
            Columns(ref a1, ref b1, ref c1, ref d1);
            Diagonals(ref a0, ref b0, ref c0, ref d0);
            Diagonals(ref a1, ref b1, ref c1, ref d1);
        }

        WriteBlocks(keystream, a0 + startA, b0 + startB, c0 + startC, d0 + startD0);
        WriteBlocks(keystream + 4, a1 + startA, b1 + startB, c1 + startC, d1 + startD1);
    }

    [MethodImpl(Step)]
    private static void Columns(ref Rows a, ref Rows b, ref Rows c, ref Rows d) =>
        ChaCha20Kernel.QuarterRound<Lanes512, Rows>(null, ref a, ref b, ref c, ref d);

    /// <summary>Turns the diagonals into columns and back.</summary>
    /// <remarks>Row b stays put, since it is the last to be ready and the first to be needed.</remarks>
    [MethodImpl(Step)]
    private static void Diagonals(ref Rows a, ref Rows b, ref Rows c, ref Rows d)
    {
        a = Avx512F.Shuffle(a, Right);
        d = Avx512F.Shuffle(d, Across);
        c = Avx512F.Shuffle(c, Left);
        Columns(ref a, ref b, ref c, ref d);
        a = Avx512F.Shuffle(a, Left);
        d = Avx512F.Shuffle(d, Across);
        c = Avx512F.Shuffle(c, Right);
    }

    /// <summary>Gathers each block's four rows, which are the same quarter of the four vectors.</summary>
    [MethodImpl(Step)]
    private static void WriteBlocks(Rows* blocks, Rows a, Rows b, Rows c, Rows d)
    {
        const byte LowerHalves = 0b01_00_01_00, UpperHalves = 0b11_10_11_10;
        const byte EvenQuarters = 0b10_00_10_00, OddQuarters = 0b11_01_11_01;
        Rows lowAB = Avx512F.Shuffle4x128(a, b, LowerHalves), highAB = Avx512F.Shuffle4x128(a, b, UpperHalves);
        Rows lowCD = Avx512F.Shuffle4x128(c, d, LowerHalves), highCD = Avx512F.Shuffle4x128(c, d, UpperHalves);
        blocks[0] = Avx512F.Shuffle4x128(lowAB, lowCD, EvenQuarters);
        blocks[1] = Avx512F.Shuffle4x128(lowAB, lowCD, OddQuarters);
        blocks[2] = Avx512F.Shuffle4x128(highAB, highCD, EvenQuarters);
        blocks[3] = Avx512F.Shuffle4x128(highAB, highCD, OddQuarters);
    }
}
