using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;
using Words = System.Runtime.Intrinsics.Vector512<uint>;

namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Sixteen blocks at a time, with AVX-512.</summary>
internal readonly unsafe struct Lanes512 : ILanes<Words>
{
    public static Words Indices => Vector512.Create(0u, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);

    [MethodImpl(Step)]
    public static Words Broadcast(uint word) => Vector512.Create(word);

    [MethodImpl(Step)]
    public static Words Add(Words left, Words right) => left + right;

    [MethodImpl(Step)]
    public static Words Xor(Words left, Words right) => left ^ right;

    /// <summary>Writes nothing, since a rotation is one instruction.</summary>
    [MethodImpl(Step)]
    public static void WriteByteOrders(Words* orders)
    {
    }

    [MethodImpl(Step)]
    [SuppressMessage("Performance", "CA1857", Justification = "The count is a constant once this is inlined.")]
    public static Words RotateLeft(Words value, int bits, Words* orders) => Avx512F.RotateLeft(value, (byte)bits);

    [MethodImpl(Step)]
    public static Words XorRotated(Words target, Words value, int bits) => target ^ RotateLeft(value, bits, null);

    [MethodImpl(Step)]
    public static void XorHalfBlocks(
        Words* start, byte* input, byte* output, Words a, Words b, Words c, Words d, Words e, Words f, Words g, Words h)
    {
#if NET10_0_OR_GREATER
        // Free on x64. It makes the JIT read the starting values again, and not keep copies through all the rounds.
        Volatile.ReadBarrier();
#endif
        XorKeystream(
            input, output,
            a + start[0], b + start[1], c + start[2], d + start[3], e + start[4], f + start[5], g + start[6], h + start[7]);
    }

    /// <summary>XORs eight words of keystream with 32 bytes of each lane's block.</summary>
    [MethodImpl(Step)]
    public static void XorKeystream(
        byte* input, byte* output, Words a, Words b, Words c, Words d, Words e, Words f, Words g, Words h)
    {
        Transpose(ref a, ref b, ref c, ref d);
        Transpose(ref e, ref f, ref g, ref h);
        XorFourBlocks(a.AsUInt64(), e.AsUInt64(), input, output, 0);
        XorFourBlocks(b.AsUInt64(), f.AsUInt64(), input, output, 64);
        XorFourBlocks(c.AsUInt64(), g.AsUInt64(), input, output, 128);
        XorFourBlocks(d.AsUInt64(), h.AsUInt64(), input, output, 192);
    }

    /// <summary>Afterwards the quarters of vector n hold four words each of blocks n, n + 4, n + 8 and n + 12.</summary>
    [MethodImpl(Step)]
    private static void Transpose(ref Words a, ref Words b, ref Words c, ref Words d)
    {
        Vector512<ulong> lowAB = Avx512F.UnpackLow(a, b).AsUInt64(), highAB = Avx512F.UnpackHigh(a, b).AsUInt64();
        Vector512<ulong> lowCD = Avx512F.UnpackLow(c, d).AsUInt64(), highCD = Avx512F.UnpackHigh(c, d).AsUInt64();
        a = Avx512F.UnpackLow(lowAB, lowCD).AsUInt32();
        b = Avx512F.UnpackHigh(lowAB, lowCD).AsUInt32();
        c = Avx512F.UnpackLow(highAB, highCD).AsUInt32();
        d = Avx512F.UnpackHigh(highAB, highCD).AsUInt32();
    }

    [MethodImpl(Step)]
    private static void XorFourBlocks(Vector512<ulong> first, Vector512<ulong> second, byte* input, byte* output, int offset)
    {
        Vector512<ulong> lower = Avx512F.PermuteVar8x64x2(first, Vector512.Create(0ul, 1, 8, 9, 2, 3, 10, 11), second);
        XorTwoBlocks(lower.AsByte(), input, output, offset);
        Vector512<ulong> upper = Avx512F.PermuteVar8x64x2(first, Vector512.Create(4ul, 5, 12, 13, 6, 7, 14, 15), second);
        XorTwoBlocks(upper.AsByte(), input, output, offset + 512);
    }

    [MethodImpl(Step)]
    private static void XorTwoBlocks(Vector512<byte> keystream, byte* input, byte* output, int offset)
    {
        (keystream.GetLower() ^ Vector256.Load(input + offset)).Store(output + offset);
        (keystream.GetUpper() ^ Vector256.Load(input + offset + 256)).Store(output + offset + 256);
    }
}
