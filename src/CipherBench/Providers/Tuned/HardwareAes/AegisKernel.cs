using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.HardwareAes.AesInstructions;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>Takes one message through AEGIS in a single method, so that the state never leaves the registers.</summary>
internal static unsafe class AegisKernel<TState>
    where TState : struct, IAegisState
{
    private static bool TakesTwoBlocks
    {
        [MethodImpl(Step)]
        get => TState.Rate > BlockSize;
    }

    /// <summary>Writes the ciphertext, and the tag after it.</summary>
    [MethodImpl(Loop)]
    public static void Encrypt(byte* key, byte* nonce, byte* data, nint dataLength, byte* input, byte* output, nint length)
    {
        TState state = default;
        state.Start(key, nonce);
        Absorb(ref state, data, dataLength);
        Transform(encrypting: true, ref state, input, output, length);
        state.Finish(InBits(dataLength, length), out Vector128<byte> tagStart, out Vector128<byte> tagEnd);
        tagStart.Store(output + length);
        tagEnd.Store(output + length + BlockSize);
    }

    /// <summary>Writes the plaintext, and tells whether the tag after the ciphertext was right.</summary>
    [MethodImpl(Loop)]
    public static bool Decrypt(byte* key, byte* nonce, byte* data, nint dataLength, byte* input, byte* output, nint length)
    {
        TState state = default;
        state.Start(key, nonce);
        Absorb(ref state, data, dataLength);
        Transform(encrypting: false, ref state, input, output, length);
        state.Finish(InBits(dataLength, length), out Vector128<byte> tagStart, out Vector128<byte> tagEnd);
        tagStart ^= Vector128.Load(input + length);
        tagEnd ^= Vector128.Load(input + length + BlockSize);
        return (tagStart | tagEnd) == Vector128<byte>.Zero;
    }

    [MethodImpl(Step)]
    private static Vector128<byte> InBits(nint dataLength, nint length) =>
        Vector128.Create(8 * (ulong)dataLength, 8 * (ulong)length).AsByte();

    [MethodImpl(Step)]
    private static void Absorb(ref TState state, byte* data, nint length)
    {
        for (; length >= TState.Rate; length -= TState.Rate)
        {
            state.Update(Vector128.Load(data), TakesTwoBlocks ? Vector128.Load(data + BlockSize) : default);
            data += TState.Rate;
        }

        if (length > 0)
        {
            state.Update(Block.LoadUpTo(data, length), Block.LoadUpTo(data + BlockSize, length - BlockSize));
        }
    }

    [MethodImpl(Step)]
    private static void Transform(bool encrypting, ref TState state, byte* input, byte* output, nint length)
    {
        nint whole = length & -TState.Rate;
        for (nint at = 0; at < whole; at += TState.Rate)
        {
            Vector128<byte> first = Vector128.Load(input + at);
            Vector128<byte> second = TakesTwoBlocks ? Vector128.Load(input + at + BlockSize) : default;
            Vector128<byte> firstResult = first ^ state.FirstKeystream;
            Vector128<byte> secondResult = second ^ state.SecondKeystream;
            firstResult.Store(output + at);
            if (TakesTwoBlocks)
            {
                secondResult.Store(output + at + BlockSize);
            }

            state.Update(encrypting ? first : firstResult, encrypting ? second : secondResult);
        }

        if (whole < length)
        {
            TransformRest(encrypting, ref state, input + whole, output + whole, length - whole);
        }
    }

    /// <summary>Takes less than an update's worth. The state absorbs the plaintext padded with zeros.</summary>
    [MethodImpl(Step)]
    private static void TransformRest(bool encrypting, ref TState state, byte* input, byte* output, nint length)
    {
        Vector128<byte> first = Block.LoadUpTo(input, length);
        Vector128<byte> second = Block.LoadUpTo(input + BlockSize, length - BlockSize);
        Vector128<byte> firstResult = Block.KeepUpTo(first ^ state.FirstKeystream, length);
        Vector128<byte> secondResult = Block.KeepUpTo(second ^ state.SecondKeystream, length - BlockSize);
        Block.StoreUpTo(firstResult, output, length);
        Block.StoreUpTo(secondResult, output + BlockSize, length - BlockSize);
        state.Update(encrypting ? first : firstResult, encrypting ? second : secondResult);
    }
}
