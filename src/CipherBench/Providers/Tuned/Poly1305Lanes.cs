using System.Runtime.CompilerServices;
using CipherBench.Providers.Tuned.Lanes;
using static CipherBench.Providers.Tuned.Kernel;
using Scalar = CipherBench.Providers.Tuned.Poly1305Field<CipherBench.Providers.Tuned.Lanes.ScalarLimbs, ulong>;

namespace CipherBench.Providers.Tuned;

/// <summary>Poly1305 on runs of middling length, with a block in each lane.</summary>
/// <remarks>Each of n lanes takes every nth block, with r^n as its factor. Then the lanes are weighted and added.</remarks>
internal static unsafe class Poly1305Lanes<TLanes, T>
    where TLanes : IVectorLimbs<T>
    where T : unmanaged
{
    private const int Limbs = Poly1305.Limbs;
    private const int FactorLimbs = Poly1305.FactorLimbs;
    private const int LimbBits = Poly1305.LimbBits;
    private const ulong LimbMask = Poly1305.LimbMask;

    // Pairs need one more power of r, which pays for itself from this length.
    private const int ShortestRunOfPairs = 512;

    /// <summary>Takes a run into the sum. It must have the same number of blocks for each lane, and at least one.</summary>
    [MethodImpl(Loop)]
    [SkipLocalsInit]
    public static void Append(ulong* sum, ulong* r, byte* blocks, int length)
    {
        const int Vectors = Limbs + (3 * FactorLimbs) + Limbs;
        int lanes = TLanes.Count, stride = Poly1305.BlockSize * lanes;
        byte* memory = stackalloc byte[(Vectors * sizeof(T)) + CacheLine];
        var sums = (T*)Align(memory);
        T* factor = sums + Limbs, square = factor + FactorLimbs, weights = square + FactorLimbs;
        ulong* power = (ulong*)(weights + FactorLimbs);

        Weigh(r, power, (ulong*)weights);
        Poly1305Field<TLanes, T>.MakeFactor(power, factor);
        PutInLanes(sum, sums);

        byte* end = blocks + length;
        Poly1305Field<TLanes, T>.AddBlocks(sums, blocks);
        blocks += stride;
        if (length >= ShortestRunOfPairs)
        {
            Poly1305Field<TLanes, T>.Multiply(factor + 4, factor, square + 4);
            Poly1305Field<TLanes, T>.CompleteFactor(square);
            byte* pairsEnd = blocks + ((length - stride) & -(2 * stride));
            Poly1305Field<TLanes, T>.AbsorbPairs(sums, factor, square, blocks, pairsEnd);
            blocks = pairsEnd;
        }

        Poly1305Field<TLanes, T>.Absorb(sums, factor, blocks, end);
        Poly1305Field<TLanes, T>.Multiply(sums, weights, sums);
        AddLanes(sums, sum);
        Wipe(sums, Vectors);
    }

    [MethodImpl(Step)]
    public static void PutInLanes(ulong* sum, T* sums)
    {
        for (int limb = 0; limb < Limbs; limb++)
        {
            sums[limb] = TLanes.InFirstLane(sum[limb]);
        }
    }

    [MethodImpl(Step)]
    public static void AddLanes(T* sums, ulong* sum)
    {
        ulong carry = 0;
        for (int limb = 0; limb < Limbs; limb++, carry >>= LimbBits)
        {
            carry += TLanes.Sum(sums[limb]);
            sum[limb] = carry & LimbMask;
        }

        sum[0] += 5 * carry;
    }

    /// <summary>Makes the factor that has r for the last block's lane, r^2 for the one before, and so on up to r^n.</summary>
    /// <remarks>That last power is left in <paramref name="power"/>.</remarks>
    [MethodImpl(Step)]
    private static void Weigh(ulong* r, ulong* power, ulong* weights)
    {
        int lanes = TLanes.Count;
        Unsafe.CopyBlock(power, r + 4, Limbs * sizeof(ulong));
        for (int block = lanes - 1; block >= 0; block--)
        {
            if (block < lanes - 1)
            {
                Scalar.Multiply(power, r, power);
            }

            // This is the lane into which the block is loaded.
            ulong* weight = weights + ((2 * block % TLanes.Count) + (2 * block / TLanes.Count));
            weight[4 * lanes] = power[0];
            for (nint limb = 1; limb < Limbs; limb++)
            {
                weight[(limb - 1) * lanes] = 5 * power[limb];
                weight[(limb + 4) * lanes] = power[limb];
            }
        }
    }
}
