using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;
using Words = System.Runtime.Intrinsics.Vector256<uint>;

namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Eight blocks at a time, with AVX2. It rotates in one instruction where there is AVX-512.</summary>
internal readonly unsafe struct Lanes256 : ILanes<Words>
{
    public static Words Indices => Vector256.Create(0u, 1, 2, 3, 4, 5, 6, 7);

    [MethodImpl(Step)]
    public static Words Broadcast(uint word) => Vector256.Create(word);

    [MethodImpl(Step)]
    public static Words Add(Words left, Words right) => left + right;

    [MethodImpl(Step)]
    public static Words Xor(Words left, Words right) => left ^ right;

    [MethodImpl(Step)]
    public static void WriteByteOrders(Words* orders)
    {
        // Within each half of a vector, word n is bytes 4n to 4n + 3.
        Words firstBytes = Vector256.Create(0u, 4, 8, 12, 0, 4, 8, 12) * 0x01010101;
        orders[0] = firstBytes + Vector256.Create(0x02010003u);
        orders[1] = firstBytes + Vector256.Create(0x01000302u);
    }

    [MethodImpl(Step)]
    [SuppressMessage("Performance", "CA1857", Justification = "The count is a constant once this is inlined.")]
    public static Words RotateLeft(Words value, int bits, Words* orders) =>
        Avx512F.VL.IsSupported ? Avx512F.VL.RotateLeft(value, (byte)bits)
        : bits == 8 ? Avx2.Shuffle(value.AsByte(), orders[0].AsByte()).AsUInt32()
        : bits == 16 ? Avx2.Shuffle(value.AsByte(), orders[1].AsByte()).AsUInt32()
        : (value << bits) | (value >> (32 - bits));

    [MethodImpl(Step)]
    public static Words XorRotated(Words target, Words value, int bits) =>
        Avx512F.VL.IsSupported ? target ^ RotateLeft(value, bits, null) : (value << bits) ^ target ^ (value >> (32 - bits));

    [MethodImpl(Step)]
    public static void XorHalfBlocks(
        Words* start, byte* input, byte* output, Words a, Words b, Words c, Words d, Words e, Words f, Words g, Words h)
    {
#if NET10_0_OR_GREATER
        // Free on x64. It makes the JIT read the starting values again, and not keep copies through all the rounds.
        Volatile.ReadBarrier();
#endif
        AddAndTranspose(start, ref a, ref b, ref c, ref d);
        AddAndTranspose(start + 4, ref e, ref f, ref g, ref h);
        XorTwoBlocks(a, e, input, output, 0);
        XorTwoBlocks(b, f, input, output, 64);
        XorTwoBlocks(c, g, input, output, 128);
        XorTwoBlocks(d, h, input, output, 192);
    }

    /// <summary>Transposes four words by four, within each half of the vectors.</summary>
    [MethodImpl(Step)]
    public static void Transpose(Words a, Words b, Words c, Words d, out Words w, out Words x, out Words y, out Words z)
    {
        Vector256<ulong> lowAB = Avx2.UnpackLow(a, b).AsUInt64(), highAB = Avx2.UnpackHigh(a, b).AsUInt64();
        Vector256<ulong> lowCD = Avx2.UnpackLow(c, d).AsUInt64(), highCD = Avx2.UnpackHigh(c, d).AsUInt64();
        w = Avx2.UnpackLow(lowAB, lowCD).AsUInt32();
        x = Avx2.UnpackHigh(lowAB, lowCD).AsUInt32();
        y = Avx2.UnpackLow(highAB, highCD).AsUInt32();
        z = Avx2.UnpackHigh(highAB, highCD).AsUInt32();
    }

    /// <summary>Afterwards vector n holds four words of block n in its lower half, and of block n + 4 in its upper.</summary>
    [MethodImpl(Step)]
    private static void AddAndTranspose(Words* start, ref Words a, ref Words b, ref Words c, ref Words d)
    {
        a += start[0];
        b += start[1];
        c += start[2];
        d += start[3];
        Transpose(a, b, c, d, out a, out b, out c, out d);
    }

    [MethodImpl(Step)]
    private static void XorTwoBlocks(Words first, Words second, byte* input, byte* output, int offset)
    {
        (Avx2.Permute2x128(first, second, 0x20).AsByte() ^ Vector256.Load(input + offset)).Store(output + offset);
        (Avx2.Permute2x128(first, second, 0x31).AsByte() ^ Vector256.Load(input + offset + 256)).Store(output + offset + 256);
    }
}
