using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;
using Plane = System.Runtime.Intrinsics.Vector512<byte>;

namespace CipherBench.Providers.Tuned;

/// <summary>What the 512-bit block ciphers share. A plane is a vector that holds the same byte of 64 blocks.</summary>
internal static unsafe class BytePlanes
{
    /// <summary>The number of vectors that hold a table of 256 bytes.</summary>
    public const int TableVectors = 4;

    /// <summary>Gets the numbers 0 to 63.</summary>
    private static Plane Places
    {
        [MethodImpl(Step)]
        get => Vector512.Create(
            0x07060504_03020100, 0x0F0E0D0C_0B0A0908, 0x17161514_13121110, 0x1F1E1D1C_1B1A1918,
            0x27262524_23222120, 0x2F2E2D2C_2B2A2928, 0x37363534_33323130, 0x3F3E3D3C_3B3A3938).AsByte();
    }

    /// <summary>Makes a table of one byte, counted from the lowest, of each of 256 words.</summary>
    [MethodImpl(Step)]
    public static void MakeTable(uint* words, int byteIndex, Plane* table)
    {
        Plane places = (Places.AsUInt32() << 2).AsByte() + Vector512.Create((byte)byteIndex);
        var source = (Plane*)words;
        for (Plane* end = table + TableVectors; table < end; table++, source += 4)
        {
            Plane lower = Avx512Vbmi.PermuteVar64x8x2(source[0], places, source[1]);
            Plane upper = Avx512Vbmi.PermuteVar64x8x2(source[2], places, source[3]);
            *table = lower.WithUpper(upper.GetLower());
        }
    }

    /// <summary>Looks up 64 bytes. It reads the whole table and picks within registers, so no address depends on them.</summary>
    [MethodImpl(Step)]
    public static Plane Look(Plane* table, Plane indices)
    {
        Plane lower = Avx512Vbmi.PermuteVar64x8x2(table[0], indices, table[1]);
        Plane upper = Avx512Vbmi.PermuteVar64x8x2(table[2], indices, table[3]);
        return Vector512.ConditionalSelect(Vector512.LessThan(indices.AsSByte(), Vector512<sbyte>.Zero).AsByte(), upper, lower);
    }

    /// <summary>Multiplies each byte by the matrix of 8 by 8 bits in its 64-bit lane.</summary>
    [MethodImpl(Step)]
    public static Plane Multiply(Plane bytes, Plane matrices) =>
#if NET10_0_OR_GREATER
        Gfni.V512.GaloisFieldAffineTransform(bytes, matrices, 0);
#else
        throw new PlatformNotSupportedException("The 512-bit path needs GFNI, which .NET 8 doesn't offer.");
#endif

    /// <summary>Turns 64 blocks of eight bytes into planes, or back: each 64-bit lane of eight vectors is one square.</summary>
    /// <param name="source">The first four vectors.</param>
    /// <param name="rest">The other four.</param>
    /// <param name="target">Receives the eight vectors. It may be where they came from.</param>
    /// <param name="gap">The distance between those, in vectors.</param>
    [MethodImpl(Step)]
    public static void Transpose(Plane* source, Plane* rest, Plane* target, int gap)
    {
        Plane a = source[0], b = source[1], c = source[2], d = source[3];
        Plane e = rest[0], f = rest[1], g = rest[2], h = rest[3];
        Exchange(ref a, ref b, ref c, ref d, 1, 0xFF00FF00_FF00FF00);
        Exchange(ref e, ref f, ref g, ref h, 1, 0xFF00FF00_FF00FF00);
        Exchange(ref a, ref c, ref b, ref d, 2, 0xFFFF0000_FFFF0000);
        Exchange(ref e, ref g, ref f, ref h, 2, 0xFFFF0000_FFFF0000);
        Exchange(ref a, ref e, ref b, ref f, 4, 0xFFFFFFFF_00000000);
        Exchange(ref c, ref g, ref d, ref h, 4, 0xFFFFFFFF_00000000);
        target[0] = a;
        target[gap] = b;
        target[2 * gap] = c;
        target[3 * gap] = d;
        target[4 * gap] = e;
        target[5 * gap] = f;
        target[6 * gap] = g;
        target[7 * gap] = h;
    }

    /// <summary>Exchanges the upper bytes of a with the lower bytes of b, and likewise c with d.</summary>
    [MethodImpl(Step)]
    private static void Exchange(ref Plane a, ref Plane b, ref Plane c, ref Plane d, byte distance, ulong upperBytes)
    {
        // The second vector's bytes are numbered from 64.
        Plane lower = Places + (Vector512.Create(upperBytes).AsByte() & Vector512.Create((byte)(64 - distance)));
        Plane upper = lower + Vector512.Create(distance);
        Plane first = Avx512Vbmi.PermuteVar64x8x2(a, lower, b);
        b = Avx512Vbmi.PermuteVar64x8x2(a, upper, b);
        a = first;
        Plane second = Avx512Vbmi.PermuteVar64x8x2(c, lower, d);
        d = Avx512Vbmi.PermuteVar64x8x2(c, upper, d);
        c = second;
    }
}
