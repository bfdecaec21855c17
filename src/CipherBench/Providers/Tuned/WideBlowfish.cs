using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.BytePlanes;
using static CipherBench.Providers.Tuned.Kernel;
using Plane = System.Runtime.Intrinsics.Vector512<byte>;

namespace CipherBench.Providers.Tuned;

/// <summary>Blowfish on 64 independent blocks at a time, with AVX-512. No address or branch depends on a secret.</summary>
/// <remarks>
/// A batch is eight planes from the first round to the last, and an S-box is four tables, one for each byte of its entries.
/// Carrying between planes by hand takes fewer instructions than turning them into words for each addition.
/// </remarks>
internal static unsafe class WideBlowfish
{
    private const int Rounds = 16;
    private const int BatchVectors = 8;
    private const int HalfVectors = BatchVectors / 2;
    private const int BatchSize = 64 * BatchVectors;

    // This many batches go through each round together, so that none waits for its own last round.
    private const int GroupSize = 4 * BatchSize;

    // A batch takes as long however empty it is. Below this many bytes, ordinary look-ups are quicker.
    private const int ShortestBatch = 384;

    private const int BoxVectors = 4 * TableVectors;
    private const int TablesSize = 4 * BoxVectors * 64;

    /// <summary>Tells how many bytes from the start of a run are best taken here.</summary>
    [MethodImpl(Step)]
    public static int WorthwhileLength(int length) =>
        VectorPath.Bits < 512 ? 0 : length % BatchSize < ShortestBatch ? length - (length % BatchSize) : length;

    [MethodImpl(Loop)]
    [SkipLocalsInit]
    public static void Transform(uint* boxes, uint* subkeys, byte* input, byte* output, int length)
    {
        byte* memory = stackalloc byte[TablesSize + GroupSize + CacheLine];
        var tables = (Plane*)Align(memory);
        Plane* state = tables + (4 * BoxVectors);
        for (int index = 0; index < 16; index++)
        {
            MakeTable(boxes + (256 * (index / 4)), index % 4, tables + (index * TableVectors));
        }

        for (int size; length > 0; length -= size, input += size, output += size)
        {
            // A group that ends in a short batch is copied, so that nothing past it is read or written.
            size = Math.Min(length, GroupSize);
            bool isShort = size % BatchSize != 0;
            if (isShort)
            {
                Unsafe.CopyBlockUnaligned(state, input, (uint)size);
            }

            Plane* end = state + (BatchVectors * ((size + BatchSize - 1) / BatchSize));
            Load(isShort ? state : (Plane*)input, (byte*)subkeys, state, end);
            for (int round = 1; round < Rounds; round += 2)
            {
                Round(tables, (byte*)(subkeys + round), state, state + HalfVectors, end);
                Round(tables, (byte*)(subkeys + round + 1), state + HalfVectors, state, end);
            }

            Store(state, end, (byte*)(subkeys + Rounds + 1), isShort ? state : (Plane*)output);
            if (isShort)
            {
                Unsafe.CopyBlockUnaligned(output, state, (uint)size);
            }
        }

        Wipe(new Span<byte>(tables, TablesSize + GroupSize));
    }

    [MethodImpl(Loop)]
    private static void Load(Plane* blocks, byte* firstSubkey, Plane* state, Plane* end)
    {
        for (; state < end; state += BatchVectors, blocks += BatchVectors)
        {
            Transpose(blocks, blocks + HalfVectors, state, 1);
            XorSubkey(firstSubkey, state);
        }
    }

    /// <summary>The halves leave the other way round.</summary>
    [MethodImpl(Loop)]
    private static void Store(Plane* state, Plane* end, byte* lastSubkey, Plane* blocks)
    {
        for (; state < end; state += BatchVectors, blocks += BatchVectors)
        {
            XorSubkey(lastSubkey, state + HalfVectors);
            Transpose(state + HalfVectors, state, blocks, 1);
        }
    }

    /// <summary>A half's first plane holds its highest bytes, while a subkey starts with its lowest.</summary>
    [MethodImpl(Step)]
    private static void XorSubkey(byte* subkey, Plane* half)
    {
        half[0] ^= Vector512.Create(subkey[3]);
        half[1] ^= Vector512.Create(subkey[2]);
        half[2] ^= Vector512.Create(subkey[1]);
        half[3] ^= Vector512.Create(subkey[0]);
    }

    [MethodImpl(Loop)]
    private static void Round(Plane* tables, byte* subkey, Plane* source, Plane* target, Plane* end)
    {
        Plane key0 = Vector512.Create(subkey[0]), key1 = Vector512.Create(subkey[1]);
        Plane key2 = Vector512.Create(subkey[2]), key3 = Vector512.Create(subkey[3]);
        for (; source < end; source += BatchVectors, target += BatchVectors)
        {
            Plane a = source[0], b = source[1], c = source[2], d = source[3];
            Plane firstCarry = Plane.Zero, secondCarry = Plane.Zero;
            target[3] ^= key0 ^ ByteOfF(tables, a, b, c, d, ref firstCarry, ref secondCarry);
            target[2] ^= key1 ^ ByteOfF(tables + TableVectors, a, b, c, d, ref firstCarry, ref secondCarry);
            target[1] ^= key2 ^ ByteOfF(tables + (2 * TableVectors), a, b, c, d, ref firstCarry, ref secondCarry);
            target[0] ^= key3 ^ ByteOfF(tables + (3 * TableVectors), a, b, c, d, ref firstCarry, ref secondCarry);
        }
    }

    /// <summary>One byte of the function F, with the carries of its two additions.</summary>
    [MethodImpl(Step)]
    private static Plane ByteOfF(Plane* tables, Plane a, Plane b, Plane c, Plane d, ref Plane firstCarry, ref Plane secondCarry)
    {
        Plane sum = Add(Look(tables, a), Look(tables + BoxVectors, b), ref firstCarry);
        return Add(sum ^ Look(tables + (2 * BoxVectors), c), Look(tables + (3 * BoxVectors), d), ref secondCarry);
    }

    [MethodImpl(Step)]
    private static Plane Add(Plane x, Plane y, ref Plane carry)
    {
        // A byte overflows if both top bits were set, or if one was and the sum's is clear.
        const byte Overflows = 0xD4;
        const ulong TopBitToLowest = 0x80UL << 56;
        Plane sum = x + y + carry;
        carry = Multiply(Avx512F.TernaryLogic(x, y, sum, Overflows), Vector512.Create(TopBitToLowest).AsByte());
        return sum;
    }
}
