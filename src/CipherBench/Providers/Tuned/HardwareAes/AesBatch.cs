using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.HardwareAes.AesInstructions;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>Eight blocks in registers. A round takes several cycles, and eight at once keep the AES units busy.</summary>
internal unsafe struct AesBatch
{
    public const int Blocks = 8;
    public const int Size = Blocks * BlockSize;

    private Vector128<byte> _block0;
    private Vector128<byte> _block1;
    private Vector128<byte> _block2;
    private Vector128<byte> _block3;
    private Vector128<byte> _block4;
    private Vector128<byte> _block5;
    private Vector128<byte> _block6;
    private Vector128<byte> _block7;

    [MethodImpl(Step)]
    public void Load(byte* source, Vector128<byte> whitening)
    {
        _block0 = Vector128.Load(source) ^ whitening;
        _block1 = Vector128.Load(source + 16) ^ whitening;
        _block2 = Vector128.Load(source + 32) ^ whitening;
        _block3 = Vector128.Load(source + 48) ^ whitening;
        _block4 = Vector128.Load(source + 64) ^ whitening;
        _block5 = Vector128.Load(source + 80) ^ whitening;
        _block6 = Vector128.Load(source + 96) ^ whitening;
        _block7 = Vector128.Load(source + 112) ^ whitening;
    }

    /// <summary>Takes the next counters. A counter is held with its bytes reversed, and its low half must not wrap.</summary>
    [MethodImpl(Step)]
    public void Count(ref Vector128<ulong> counter, Vector128<byte> whitening)
    {
        Vector128<ulong> one = Vector128.Create(1UL, 0UL);
        _block0 = Next(ref counter, one) ^ whitening;
        _block1 = Next(ref counter, one) ^ whitening;
        _block2 = Next(ref counter, one) ^ whitening;
        _block3 = Next(ref counter, one) ^ whitening;
        _block4 = Next(ref counter, one) ^ whitening;
        _block5 = Next(ref counter, one) ^ whitening;
        _block6 = Next(ref counter, one) ^ whitening;
        _block7 = Next(ref counter, one) ^ whitening;
    }

    [MethodImpl(Step)]
    public void Transform(bool encrypting, Vector128<byte>* keys, nint rounds)
    {
        Vector128<byte>* lastTwo = keys + rounds - 1;
        do
        {
            Vector128<byte> key = RoundKey(keys, 1);
            _block0 = Round(encrypting, _block0, key);
            _block1 = Round(encrypting, _block1, key);
            _block2 = Round(encrypting, _block2, key);
            _block3 = Round(encrypting, _block3, key);
            _block4 = Round(encrypting, _block4, key);
            _block5 = Round(encrypting, _block5, key);
            _block6 = Round(encrypting, _block6, key);
            _block7 = Round(encrypting, _block7, key);
        }
        while (++keys < lastTwo);

        Vector128<byte> keyBefore = lastTwo[0];
        Vector128<byte> lastKey = lastTwo[1];
        _block0 = LastRound(encrypting, _block0, keyBefore, lastKey);
        _block1 = LastRound(encrypting, _block1, keyBefore, lastKey);
        _block2 = LastRound(encrypting, _block2, keyBefore, lastKey);
        _block3 = LastRound(encrypting, _block3, keyBefore, lastKey);
        _block4 = LastRound(encrypting, _block4, keyBefore, lastKey);
        _block5 = LastRound(encrypting, _block5, keyBefore, lastKey);
        _block6 = LastRound(encrypting, _block6, keyBefore, lastKey);
        _block7 = LastRound(encrypting, _block7, keyBefore, lastKey);
    }

    /// <summary>Stores the first block XORed with a value, and the other seven XORed with the blocks at an address.</summary>
    /// <remarks>Loads that follow a store are made afresh. Otherwise CBC would hold its ciphertext in scarce registers.</remarks>
    [MethodImpl(Step)]
    public readonly void StoreXor(byte* target, Vector128<byte> first, byte* others)
    {
        (_block0 ^ first).Store(target);
        (_block1 ^ Vector128.Load(others)).Store(target + 16);
        (_block2 ^ Vector128.Load(others + 16)).Store(target + 32);
        (_block3 ^ Vector128.Load(others + 32)).Store(target + 48);
        (_block4 ^ Vector128.Load(others + 48)).Store(target + 64);
        (_block5 ^ Vector128.Load(others + 64)).Store(target + 80);
        (_block6 ^ Vector128.Load(others + 80)).Store(target + 96);
        (_block7 ^ Vector128.Load(others + 96)).Store(target + 112);
    }

    [MethodImpl(Step)]
    public readonly void Store(byte* target)
    {
        _block0.Store(target);
        _block1.Store(target + 16);
        _block2.Store(target + 32);
        _block3.Store(target + 48);
        _block4.Store(target + 64);
        _block5.Store(target + 80);
        _block6.Store(target + 96);
        _block7.Store(target + 112);
    }

    [MethodImpl(Step)]
    private static Vector128<byte> Next(ref Vector128<ulong> counter, Vector128<ulong> one)
    {
        Vector128<byte> block = Block.Reverse(counter.AsByte());
        counter += one;
        return block;
    }
}
