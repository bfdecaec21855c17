using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using CipherBench.Providers.Tuned.Lanes;
using static CipherBench.Providers.Tuned.Kernel;
using Scalar = CipherBench.Providers.Tuned.Poly1305Field<CipherBench.Providers.Tuned.Lanes.ScalarLimbs, ulong>;

namespace CipherBench.Providers.Tuned;

/// <summary>One Poly1305 tag (RFC 8439, section 2.5), on whole blocks. Only lengths decide its branches and addresses.</summary>
internal unsafe struct Poly1305
{
    public const int KeySize = 32;
    public const int BlockSize = 16;
    public const int Limbs = 5;
    public const int FactorLimbs = 9;
    public const int LimbBits = 26;
    public const ulong LimbMask = (1 << LimbBits) - 1;

    // Vectors need powers of r first, wider ones more of them, and groups a table. From these lengths each pays for itself.
    public const int ShortestVectorRun = 128;
    public const int Shortest512BitRun = 2 * 1024;
    public const int ShortestRunOfGroups = 12 * 1024;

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
            if (data.Length >= Shortest512BitRun && VectorPath.Bits == 512)
            {
                done = AppendVectors<Limbs512, Vector512<ulong>>(sum, r, bytes, data.Length);
            }
            else if (VectorLimbs.IsSupported)
            {
                done = AppendVectors<VectorLimbs, Vector<ulong>>(sum, r, bytes, data.Length);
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

    /// <summary>Takes in as much as is worth doing in vectors, and returns its length.</summary>
    [MethodImpl(Step)]
    private static int AppendVectors<TLanes, T>(ulong* sum, ulong* r, byte* bytes, int length)
        where TLanes : IVectorLimbs<T>
        where T : unmanaged
    {
        int done = 0;
        if (length >= ShortestRunOfGroups)
        {
            done = length & -Poly1305Groups<TLanes, T>.Size;
            Poly1305Groups<TLanes, T>.Append(sum, r, bytes, done);
        }

        if (length - done >= ShortestVectorRun)
        {
            int run = (length - done) & -(BlockSize * TLanes.Count);
            Poly1305Lanes<TLanes, T>.Append(sum, r, bytes + done, run);
            done += run;
        }

        return done;
    }

    [MethodImpl(Step)]
    private static void AppendSingly(ulong* sum, ulong* r, byte* blocks, byte* end)
    {
        Scalar.AddBlocks(sum, blocks);
        Scalar.Absorb(sum, r, blocks + BlockSize, end);
        Scalar.Multiply(sum, r, sum);
    }
}
