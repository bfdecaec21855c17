using System.Buffers.Binary;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using CipherBench.Engines;

namespace CipherBench.Modes;

/// <summary>
/// CTR (NIST SP 800-38A, section 6.5): the data is XORed with the encryption of a counter that starts at the IV.
/// </summary>
internal sealed class CtrMode() : BlockMode("ctr")
{
    internal override bool UsesKeystream => true;

    internal override bool SplitsEncryption => true;

    /// <summary>Fills whole blocks with successive counters, and leaves the counter at the next.</summary>
    public static void WriteCounters(Span<byte> counter, Span<byte> blocks)
    {
        int size = counter.Length, count = blocks.Length / size;
        if (size is 8 or 16 && BitConverter.IsLittleEndian
            && BinaryPrimitives.ReadUInt64BigEndian(counter[^8..]) is var low && low <= ulong.MaxValue - (uint)count)
        {
            WriteWithoutCarry(MemoryMarshal.Read<ulong>(counter), low, size, MemoryMarshal.Cast<byte, ulong>(blocks));
            BinaryPrimitives.WriteUInt64BigEndian(counter[^8..], low + (uint)count);
            return;
        }

        for (int offset = 0; offset < blocks.Length; offset += size)
        {
            counter.CopyTo(blocks[offset..]);
            Add(counter, 1);
        }
    }

    // A counter that came full circle would repeat the keystream. Only blocks under 8 bytes can get there.
    internal override long LongestPlaintext(CipherAlgorithm cipher) => cipher.BlockSize < 8
        ? Math.Min(cipher.MaxPlaintextLength, (long)cipher.BlockSize << (8 * cipher.BlockSize))
        : cipher.MaxPlaintextLength;

    internal override void Advance(Span<byte> iv, ReadOnlySpan<byte> plaintext, ReadOnlySpan<byte> ciphertext) =>
        Add(iv, plaintext.Length / iv.Length);

    [SkipLocalsInit]
    private protected override void EncryptOver(
        BlockEngine engine, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output)
    {
        Span<byte> counter = stackalloc byte[iv.Length];
        Span<byte> counters = stackalloc byte[BatchLength(iv.Length, input.Length)];
        iv.CopyTo(counter);
        while (!input.IsEmpty)
        {
            int length = Math.Min(counters.Length, input.Length);
            WriteCounters(counter, counters[..length]);
            engine.EncryptBlocks(counters[..length], output[..length]);
            Bytes.Xor(input, output, output[..length]);
            input = input[length..];
            output = output[length..];
        }
    }

    private protected override void DecryptOver(
        BlockEngine engine, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output) =>
        EncryptOver(engine, iv, input, output);

    private static void WriteWithoutCarry(ulong highAsStored, ulong low, int size, Span<ulong> words)
    {
        if (size == 8)
        {
            foreach (ref ulong word in words)
            {
                word = BinaryPrimitives.ReverseEndianness(low++);
            }

            return;
        }

        int written = WriteVectors(highAsStored, low, words);
        low += (uint)written / 2;
        foreach (ref Halves block in MemoryMarshal.Cast<ulong, Halves>(words[written..]))
        {
            block = new(highAsStored, BinaryPrimitives.ReverseEndianness(low++));
        }
    }

    /// <summary>Writes 16-byte counters two or four at a time, and gives the number of words that it filled.</summary>
    private static int WriteVectors(ulong highAsStored, ulong low, Span<ulong> words)
    {
        if (!Avx2.IsSupported)
        {
            return 0;
        }

        // The shuffle leaves each block's first half alone, and reverses its second.
        const ulong Kept = 0x0706050403020100;
        const ulong Reversed = 0x08090A0B0C0D0E0F;
        Vector256<byte> order = Vector256.Create(Kept, Reversed, Kept, Reversed).AsByte();
        Vector256<ulong> two = Vector256.Create(0UL, 2, 0, 2);
        Vector256<ulong> pair = Vector256.Create(highAsStored, low, highAsStored, low + 1);
        if (Vector512.IsHardwareAccelerated && Avx512BW.IsSupported)
        {
            Vector512<byte> wideOrder = Vector512.Create(order, order);
            Vector512<ulong> four = Vector512.Create(two + two, two + two);
            Vector512<ulong> counters = Vector512.Create(pair, pair + two);
            foreach (ref Vector512<byte> blocks in MemoryMarshal.Cast<ulong, Vector512<byte>>(words))
            {
                blocks = Avx512BW.Shuffle(counters.AsByte(), wideOrder);
                counters += four;
            }

            return words.Length & -Vector512<ulong>.Count;
        }

        foreach (ref Vector256<byte> blocks in MemoryMarshal.Cast<ulong, Vector256<byte>>(words))
        {
            blocks = Avx2.Shuffle(pair.AsByte(), order);
            pair += two;
        }

        return words.Length & -Vector256<ulong>.Count;
    }

    private static void Add(Span<byte> counter, long amount)
    {
        for (int index = counter.Length - 1; index >= 0 && amount != 0; index--, amount >>= 8)
        {
            amount += counter[index];
            counter[index] = (byte)amount;
        }
    }

    private readonly record struct Halves(ulong High, ulong Low);
}
