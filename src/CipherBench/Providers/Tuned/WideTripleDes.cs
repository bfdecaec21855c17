using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.BitSlicedTripleDes;
using static CipherBench.Providers.Tuned.Kernel;
using static CipherBench.Providers.Tuned.TripleDesSchedule;
using Row = System.Runtime.Intrinsics.Vector512<byte>;

namespace CipherBench.Providers.Tuned;

/// <summary>Bit-sliced Triple DES on 512 blocks at a time, with AVX-512. No address or branch depends on a secret.</summary>
/// <remarks>
/// Its circuits have three-input gates, and IP is wired into them: one half is the even planes, and the other the odd.
/// Even a short batch takes fewer instructions here than in the narrower vectors of <see cref="BitSlicedTripleDes"/>.
/// </remarks>
internal static unsafe class WideTripleDes
{
    private const int BatchSize = PlaneCount * 64;

    // A batch takes as long however empty it is. Below this many bytes, the tables are quicker.
    private const int ShortestBatch = 128;

    // Which bit of a byte goes to each of eight planes. The standard numbers bits from the highest.
    private const ulong InOrder = 0x01020408_10204080;
    private const ulong HalvesExchanged = 0x02010804_20108040;

    /// <summary>Tells how many bytes from the start of a run are best taken here.</summary>
    [MethodImpl(Step)]
    public static int WorthwhileLength(int length) =>
        length % BatchSize < ShortestBatch ? length - (length % BatchSize) : length;

    [MethodImpl(Loop)]
    [SkipLocalsInit]
    public static void Transform(uint* masks, bool encrypting, byte* input, byte* output, int length)
    {
        byte* memory = stackalloc byte[(2 * BatchSize) + CacheLine];
        var planes = (Row*)Align(memory);
        Row* scratch = planes + PlaneCount;
        for (; length > 0; length -= BatchSize, input += BatchSize, output += BatchSize)
        {
            // A last, short batch is copied, so that nothing past it is read or written.
            bool isShort = length < BatchSize;
            if (isShort)
            {
                Unsafe.CopyBlockUnaligned(planes, input, (uint)length);
            }

            // The halves must leave the other way round, so they change places on the way in.
            Transpose(isShort ? planes : (Row*)input, HalvesExchanged, scratch, planes);
            for (int round = 0; round < Rounds; round++)
            {
                // The halves change roles after every round, except the last of a pass.
                int side = (round ^ (round / RoundsPerPass)) & 1;
                uint* subkey = masks + ((encrypting ? round : Rounds - 1 - round) * SubkeyBits);
                DesCircuits.Round((Vector512<uint>*)planes + (side ^ 1), subkey, (Vector512<uint>*)planes + side);
            }

            Transpose(planes, InOrder, scratch, isShort ? planes : (Row*)output);
            if (isShort)
            {
                Unsafe.CopyBlockUnaligned(output, planes, (uint)length);
            }
        }

        Wipe(new Span<byte>(planes, 2 * BatchSize));
    }

    /// <summary>Turns blocks into planes, or back: each 64-bit lane of the 64 vectors is one square of bits.</summary>
    /// <remarks>GFNI transposes a lane's bits when the lane is its matrix. The other operand picks the bits.</remarks>
    [MethodImpl(Loop)]
    private static void Transpose(Row* source, ulong bitOrder, Row* scratch, Row* target)
    {
        for (nint group = 0; group < 8; group++, source += 8)
        {
            BytePlanes.Transpose(source, source + 4, scratch + group, 8);
        }

        Row bits = Vector512.Create(bitOrder).AsByte();
        Row* end = scratch + PlaneCount;
        for (Row* row = scratch; row < end; row++)
        {
            *row = BytePlanes.Multiply(bits, *row);
        }

        for (; scratch < end; scratch += 8, target += 8)
        {
            BytePlanes.Transpose(scratch, scratch + 4, target, 1);
        }
    }
}
