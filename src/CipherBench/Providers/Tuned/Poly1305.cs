using System.Numerics;
using System.Runtime.CompilerServices;
using CipherBench.Providers.Tuned.Lanes;
using static CipherBench.Providers.Tuned.Kernel;
using Scalar = CipherBench.Providers.Tuned.Poly1305Field<CipherBench.Providers.Tuned.Lanes.ScalarLimbs, ulong>;
using Wide = CipherBench.Providers.Tuned.Poly1305Field<
    CipherBench.Providers.Tuned.Lanes.VectorLimbs, System.Numerics.Vector<ulong>>;

namespace CipherBench.Providers.Tuned;

/// <summary>One Poly1305 tag (RFC 8439, section 2.5), on whole blocks. Only lengths decide its branches and addresses.</summary>
internal unsafe struct Poly1305
{
    public const int KeySize = 32;
    public const int BlockSize = 16;
    public const int Limbs = 5;
    public const int FactorLimbs = 9;

    // Vectors need powers of r first, pairs one more, and groups a table. From these lengths each pays for itself.
    public const int ShortestVectorRun = 128, ShortestRunOfPairs = 512, ShortestRunOfGroups = 12 * 1024;

    private const int LimbBits = 26;
    private const ulong LimbMask = (1 << LimbBits) - 1;

    private fixed ulong _sum[Limbs];
    private fixed ulong _r[FactorLimbs];
    private fixed uint _s[4];

    [MethodImpl(Loop)]
    public Poly1305(ReadOnlySpan<byte> key)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(key.Length, KeySize);

        // C# zeroes a struct's other fields, but not its fixed buffers.
        this = default;
        fixed (byte* bytes = key)
        fixed (ulong* factor = _r)
        {
            ScalarLimbs.Load(bytes, out ulong lower, out ulong upper);
            lower &= 0x0FFFFFFC_0FFFFFFF;
            upper &= 0x0FFFFFFC_0FFFFFFC;
            ulong* r = factor + 4;
            (r[0], r[1]) = (lower & LimbMask, (lower >> 26) & LimbMask);
            (r[2], r[3], r[4]) = (((lower >> 52) | (upper << 12)) & LimbMask, (upper >> 14) & LimbMask, upper >> 40);
            Scalar.MakeFactor(r, factor);
            for (int word = 0; word < 4; word++)
            {
                _s[word] = ReadLittleEndian(bytes + BlockSize + (4 * word));
            }
        }
    }

    /// <summary>Takes in data, and zeros up to the end of its last block.</summary>
    [MethodImpl(Loop)]
    public void AppendPadded(ReadOnlySpan<byte> data)
    {
        fixed (byte* bytes = data)
        fixed (ulong* sum = _sum, r = _r)
        {
            int done = 0, whole = data.Length & -BlockSize;
            if (VectorLimbs.IsSupported && data.Length >= ShortestRunOfGroups)
            {
                done = data.Length & -Poly1305Groups.Size;
                Poly1305Groups.Append(sum, r, bytes, done);
            }

            if (VectorLimbs.IsSupported && data.Length - done >= ShortestVectorRun)
            {
                int length = (data.Length - done) & -(BlockSize * Vector<ulong>.Count);
                AppendInLanes(sum, r, bytes + done, length);
                done += length;
            }

            if (done < whole)
            {
                AppendSingly(sum, r, bytes + done, bytes + whole);
            }

            if (whole < data.Length)
            {
                UInt128 last = 0;
                data[whole..].CopyTo(new Span<byte>(&last, BlockSize));
                AppendSingly(sum, r, (byte*)&last, (byte*)&last + BlockSize);
            }
        }
    }

    /// <summary>Writes the tag and wipes the state.</summary>
    [MethodImpl(Loop)]
    public void Finish(Span<byte> tag)
    {
        ArgumentOutOfRangeException.ThrowIfNotEqual(tag.Length, BlockSize);

        // The sum is under twice the prime. It has reached the prime if adding five carries into bit 130, and then adding
        // five subtracts the prime, since only 128 bits are kept.
        ulong reached = 5;
        for (int limb = 0; limb < Limbs; limb++)
        {
            reached = (reached + _sum[limb]) >> LimbBits;
        }

        fixed (byte* target = tag)
        {
            ulong word = _sum[0] + (5 * reached);
            for (int index = 0; index < 4; index++, word >>= 32)
            {
                word += (_sum[index + 1] << (LimbBits - (6 * index))) + _s[index];
                WriteLittleEndian(target + (4 * index), (uint)word);
            }
        }

        fixed (Poly1305* state = &this)
        {
            Wipe(state, 1);
        }
    }

    [MethodImpl(Step)]
    public static void PutInLanes(ulong* sum, Vector<ulong>* sums)
    {
        for (int limb = 0; limb < Limbs; limb++)
        {
            sums[limb] = Vector<ulong>.Zero.WithElement(0, sum[limb]);
        }
    }

    [MethodImpl(Step)]
    public static void AddLanes(Vector<ulong>* sums, ulong* sum)
    {
        ulong carry = 0;
        for (int limb = 0; limb < Limbs; limb++, carry >>= LimbBits)
        {
            carry += Vector.Sum(sums[limb]);
            sum[limb] = carry & LimbMask;
        }

        sum[0] += 5 * carry;
    }

    [MethodImpl(Step)]
    private static void AppendSingly(ulong* sum, ulong* r, byte* blocks, byte* end)
    {
        Scalar.AddBlocks(sum, blocks);
        Scalar.Absorb(sum, r, blocks + BlockSize, end);
        Scalar.Multiply(sum, r, sum);
    }

    /// <summary>Each of n lanes takes every nth block, with r^n as its factor. Then the lanes are weighted and added.</summary>
    [MethodImpl(Loop)]
    [SkipLocalsInit]
    private static void AppendInLanes(ulong* sum, ulong* r, byte* blocks, int length)
    {
        const int Vectors = Limbs + (3 * FactorLimbs) + Limbs;
        int lanes = Vector<ulong>.Count, stride = BlockSize * lanes;
        byte* memory = stackalloc byte[(Vectors * sizeof(Vector<ulong>)) + CacheLine];
        var sums = (Vector<ulong>*)Align(memory);
        Vector<ulong>* factor = sums + Limbs, square = factor + FactorLimbs, weights = square + FactorLimbs;
        ulong* power = (ulong*)(weights + FactorLimbs);

        Weigh(r, power, (ulong*)weights);
        Wide.MakeFactor(power, factor);
        PutInLanes(sum, sums);

        byte* end = blocks + length;
        Wide.AddBlocks(sums, blocks);
        blocks += stride;
        if (length >= ShortestRunOfPairs)
        {
            Wide.Multiply(factor + 4, factor, square + 4);
            Wide.CompleteFactor(square);
            byte* pairsEnd = blocks + ((length - stride) & -(2 * stride));
            Wide.AbsorbPairs(sums, factor, square, blocks, pairsEnd);
            blocks = pairsEnd;
        }

        Wide.Absorb(sums, factor, blocks, end);
        Wide.Multiply(sums, weights, sums);
        AddLanes(sums, sum);
        Wipe(sums, Vectors);
    }

    /// <summary>Makes the factor that has r for the last block's lane, r^2 for the one before, and so on up to r^n.</summary>
    /// <remarks>That last power is left in <paramref name="power"/>.</remarks>
    [MethodImpl(Step)]
    private static void Weigh(ulong* r, ulong* power, ulong* weights)
    {
        int lanes = Vector<ulong>.Count;
        Unsafe.CopyBlock(power, r + 4, Limbs * sizeof(ulong));
        for (int block = lanes - 1; block >= 0; block--)
        {
            if (block < lanes - 1)
            {
                Scalar.Multiply(power, r, power);
            }

            ulong* weight = weights + VectorLimbs.LaneOf(block);
            weight[4 * lanes] = power[0];
            for (nint limb = 1; limb < Limbs; limb++)
            {
                weight[(limb - 1) * lanes] = 5 * power[limb];
                weight[(limb + 4) * lanes] = power[limb];
            }
        }
    }
}
