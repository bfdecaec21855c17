using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.HardwareAes.AesInstructions;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>AES over many blocks. Lengths are in bytes, and whole blocks except in <see cref="Count"/>.</summary>
internal static unsafe class AesKernel
{
    [MethodImpl(Step)]
    public static Vector128<byte> TransformBlock(bool encrypting, Vector128<byte>* keys, nint rounds, Vector128<byte> block)
    {
        block = InnerRounds(encrypting, keys, rounds, block ^ Whitening(keys));
        return LastRound(encrypting, block, keys[rounds - 1], keys[rounds]);
    }

    [MethodImpl(Loop)]
    public static void EncryptBlocks(Vector128<byte>* keys, nint rounds, byte* input, byte* output, nint length) =>
        TransformBlocks(encrypting: true, keys, rounds, input, output, length);

    [MethodImpl(Loop)]
    public static void DecryptBlocks(Vector128<byte>* keys, nint rounds, byte* input, byte* output, nint length) =>
        TransformBlocks(encrypting: false, keys, rounds, input, output, length);

    /// <summary>Each block waits for the one before. The next plaintext joins the last key, so only rounds wait.</summary>
    [MethodImpl(Loop)]
    public static void EncryptCbc(Vector128<byte>* keys, nint rounds, byte* iv, byte* input, byte* output, nint length)
    {
        Vector128<byte> whitening = Whitening(keys);
        Vector128<byte> state = Vector128.Load(iv) ^ Vector128.Load(input) ^ whitening;
        for (nint at = 0; at < length; at += BlockSize)
        {
            Vector128<byte> next = at + BlockSize < length ? Vector128.Load(input + at + BlockSize) ^ whitening : default;
            state = InnerRounds(encrypting: true, keys, rounds, state);
            state = LastRound(encrypting: true, state, keys[rounds - 1], keys[rounds] ^ next);
            (state ^ next).Store(output + at);
        }
    }

    [MethodImpl(Loop)]
    public static void DecryptCbc(Vector128<byte>* keys, nint rounds, byte* iv, byte* input, byte* output, nint length)
    {
        Vector128<byte> chain = Vector128.Load(iv);
        AesBatch batch = default;
        for (; length >= AesBatch.Size; length -= AesBatch.Size)
        {
            batch.Load(input, Whitening(keys));
            batch.Transform(encrypting: false, keys, rounds);
            batch.StoreXor(output, chain, input);
            chain = Vector128.Load(input + AesBatch.Size - BlockSize);
            input += AesBatch.Size;
            output += AesBatch.Size;
        }

        for (nint at = 0; at < length; at += BlockSize)
        {
            Vector128<byte> ciphertext = Vector128.Load(input + at);
            (TransformBlock(encrypting: false, keys, rounds, ciphertext) ^ chain).Store(output + at);
            chain = ciphertext;
        }
    }

    /// <summary>XORs any number of bytes with encrypted counters. The counter's low half must not wrap among them.</summary>
    [MethodImpl(Loop)]
    public static void Count(Vector128<byte>* keys, nint rounds, ulong high, ulong low, byte* input, byte* output, nint length)
    {
        Vector128<ulong> counter = Vector128.Create(low, high);
        AesBatch batch = default;
        for (; length >= AesBatch.Size; length -= AesBatch.Size)
        {
            batch.Count(ref counter, Whitening(keys));
            batch.Transform(encrypting: true, keys, rounds);
            batch.StoreXor(output, Vector128.Load(input), input + BlockSize);
            input += AesBatch.Size;
            output += AesBatch.Size;
        }

        // These don't wait for each other, so the processor overlaps them too.
        for (; length > 0; length -= BlockSize)
        {
            Vector128<byte> keystream = TransformBlock(encrypting: true, keys, rounds, Block.Reverse(counter.AsByte()));
            if (length >= BlockSize)
            {
                (keystream ^ Vector128.Load(input)).Store(output);
            }
            else
            {
                Block.StoreUpTo(keystream ^ Block.LoadUpTo(input, length), output, length);
            }

            counter += Vector128.Create(1UL, 0UL);
            input += BlockSize;
            output += BlockSize;
        }
    }

    [MethodImpl(Step)]
    private static void TransformBlocks(
        bool encrypting, Vector128<byte>* keys, nint rounds, byte* input, byte* output, nint length)
    {
        AesBatch batch = default;
        for (; length >= AesBatch.Size; length -= AesBatch.Size)
        {
            batch.Load(input, Whitening(keys));
            batch.Transform(encrypting, keys, rounds);
            batch.Store(output);
            input += AesBatch.Size;
            output += AesBatch.Size;
        }

        for (nint at = 0; at < length; at += BlockSize)
        {
            TransformBlock(encrypting, keys, rounds, Vector128.Load(input + at)).Store(output + at);
        }
    }

    /// <summary>Runs all rounds but the last. A loop would cost a lone block three instructions for each useful one.</summary>
    [MethodImpl(Step)]
    private static Vector128<byte> InnerRounds(bool encrypting, Vector128<byte>* keys, nint rounds, Vector128<byte> block)
    {
        block = Round(encrypting, block, RoundKey(keys, 1));
        block = Round(encrypting, block, RoundKey(keys, 2));
        block = Round(encrypting, block, RoundKey(keys, 3));
        block = Round(encrypting, block, RoundKey(keys, 4));
        block = Round(encrypting, block, RoundKey(keys, 5));
        block = Round(encrypting, block, RoundKey(keys, 6));
        block = Round(encrypting, block, RoundKey(keys, 7));
        block = Round(encrypting, block, RoundKey(keys, 8));
        block = Round(encrypting, block, RoundKey(keys, 9));
        for (nint round = 10; round < rounds; round += 2)
        {
            block = Round(encrypting, block, RoundKey(keys, round));
            block = Round(encrypting, block, RoundKey(keys, round + 1));
        }

        return block;
    }
}
