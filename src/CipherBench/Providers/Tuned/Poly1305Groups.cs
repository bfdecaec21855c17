using System.Runtime.CompilerServices;
using CipherBench.Providers.Tuned.Lanes;
using static CipherBench.Providers.Tuned.Kernel;
using Scalar = CipherBench.Providers.Tuned.Poly1305Field<CipherBench.Providers.Tuned.Lanes.ScalarLimbs, ulong>;

namespace CipherBench.Providers.Tuned;

/// <summary>Poly1305 on long runs, as a weighted sum of the 32-bit words in each group of blocks.</summary>
/// <remarks>
/// Word j of the kth block from a group's end counts 2^(32j) * r^k times. With a table of those weights, the words are
/// multiplied as they lie in memory, with no cutting into limbs, and a group needs one round of carries. The table is read
/// from start to end, whatever it holds.
/// </remarks>
internal static unsafe class Poly1305Groups<TLanes, T>
    where TLanes : IVectorLimbs<T>
    where T : unmanaged
{
    private const int Limbs = Poly1305.Limbs;
    private const int FactorLimbs = Poly1305.FactorLimbs;

    // A vector adds three times 2^58 to a lane at most, counting its end bits, so 16 of them stay below 2^64.
    private const int Vectors = 16;

    // A vector of the message has a weight for the lower word of each lane, and then one for the upper word.
    private const int Row = 2 * Limbs;

    /// <summary>Gets the bytes in a group.</summary>
    public static int Size => Vectors * sizeof(T);

    /// <summary>Takes whole groups into the sum.</summary>
    [MethodImpl(Loop)]
    [SkipLocalsInit]
    public static void Append(ulong* sum, ulong* r, byte* groups, int length)
    {
        const int Room = (Vectors * Row) + FactorLimbs + Limbs + Limbs;
        byte* memory = stackalloc byte[(Room * sizeof(T)) + CacheLine];
        var weights = (T*)Align(memory);
        T* factor = weights + (Vectors * Row), endBits = factor + FactorLimbs, sums = endBits + Limbs;

        WeighLastVector(r, weights + ((Vectors - 1) * Row));
        FactorOfFirstWord(weights + ((Vectors - 1) * Row), factor);
        for (T* weight = weights + ((Vectors - 1) * Row) - Limbs; weight >= weights; weight -= Limbs)
        {
            Poly1305Field<TLanes, T>.Multiply(weight + Row, factor, weight);
        }

        FactorOfFirstWord(weights, factor);
        WeighEndBits(weights, endBits);
        Poly1305Lanes<TLanes, T>.PutInLanes(sum, sums);
        Absorb(sums, factor, weights, endBits, groups, groups + length);
        Poly1305Lanes<TLanes, T>.AddLanes(sums, sum);
        Wipe(weights, Room);
    }

    [MethodImpl(Loop)]
    private static void Absorb(T* sums, T* factor, T* weights, T* endBits, byte* message, byte* end)
    {
        while (message < end)
        {
            T d0 = endBits[0], d1 = endBits[1], d2 = endBits[2], d3 = endBits[3], d4 = endBits[4];
            for (T* row = weights; row < weights + (Vectors * Row); row += Row, message += sizeof(T))
            {
                T words = Unsafe.ReadUnaligned<T>(message);
                Poly1305Field<TLanes, T>.AddRow(words, row, ref d0, ref d1, ref d2, ref d3, ref d4);
                T upperWords = TLanes.ShiftRight(words, 32);
                Poly1305Field<TLanes, T>.AddRow(upperWords, row + Limbs, ref d0, ref d1, ref d2, ref d3, ref d4);
            }

            Poly1305Field<TLanes, T>.AddProductAndStore(sums, factor, sums, ref d0, ref d1, ref d2, ref d3, ref d4);
        }
    }

    [MethodImpl(Loop)]
    private static void WeighLastVector(ulong* r, T* row)
    {
        const int Room = FactorLimbs + Limbs + Limbs;
        ulong* nextWord = stackalloc ulong[Room];
        ulong* power = nextWord + FactorLimbs, weight = power + Limbs;

        // 2^32 is bit 6 of the second limb.
        weight[1] = 1 << 6;
        Scalar.MakeFactor(weight, nextWord);
        power[0] = 1;
        for (int block = (TLanes.Count / 2) - 1; block >= 0; block--)
        {
            Scalar.Multiply(power, r, power);
            Unsafe.CopyBlock(weight, power, Limbs * sizeof(ulong));
            for (int word = 0; word < 4; word++)
            {
                ulong* lane = (ulong*)(row + (word % 2 * Limbs)) + (2 * block) + (word / 2);
                for (int limb = 0; limb < Limbs; limb++)
                {
                    lane[limb * TLanes.Count] = weight[limb];
                }

                Scalar.Multiply(weight, nextWord, weight);
            }
        }

        Wipe(nextWord, Room);
    }

    /// <summary>The weight of a row's first word is the power of r that moves a sum from there to the group's end.</summary>
    [MethodImpl(Step)]
    private static void FactorOfFirstWord(T* row, T* factor)
    {
        for (int limb = 0; limb < Limbs; limb++)
        {
            factor[limb + 4] = TLanes.Broadcast(*(ulong*)(row + limb));
        }

        Poly1305Field<TLanes, T>.CompleteFactor(factor);
    }

    /// <summary>The bit that ends a block is bit 32 of its last word, which is the upper word of an odd lane.</summary>
    [MethodImpl(Step)]
    private static void WeighEndBits(T* weights, T* endBits)
    {
        T oddLanes = TLanes.OddLanes;
        for (int limb = 0; limb < Limbs; limb++)
        {
            T total = default;
            for (int vector = 0; vector < Vectors; vector++)
            {
                total = TLanes.Add(total, weights[(vector * Row) + Limbs + limb]);
            }

            endBits[limb] = TLanes.And(TLanes.ShiftLeft(total, 32), oddLanes);
        }
    }
}
