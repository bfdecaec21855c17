using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.HardwareAes.AesInstructions;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>AEGIS-128L's eight blocks of state.</summary>
internal unsafe struct Aegis128LState : IAegisState
{
    private Vector128<byte> _s0;
    private Vector128<byte> _s1;
    private Vector128<byte> _s2;
    private Vector128<byte> _s3;
    private Vector128<byte> _s4;
    private Vector128<byte> _s5;
    private Vector128<byte> _s6;
    private Vector128<byte> _s7;

    public static int KeySize => 16;

    public static int Rate => 32;

    public readonly Vector128<byte> FirstKeystream
    {
        [MethodImpl(Step)]
        get => (_s2 & _s3) ^ _s6 ^ _s1;
    }

    public readonly Vector128<byte> SecondKeystream
    {
        [MethodImpl(Step)]
        get => (_s6 & _s7) ^ _s2 ^ _s5;
    }

    [MethodImpl(Step)]
    public void Start(byte* key, byte* nonce)
    {
        Vector128<byte> keyBlock = Vector128.Load(key);
        Vector128<byte> nonceBlock = Vector128.Load(nonce);
        _s0 = keyBlock ^ nonceBlock;
        _s1 = IAegisState.C1;
        _s2 = IAegisState.C0;
        _s3 = IAegisState.C1;
        _s4 = keyBlock ^ nonceBlock;
        _s5 = keyBlock ^ IAegisState.C0;
        _s6 = keyBlock ^ IAegisState.C1;
        _s7 = keyBlock ^ IAegisState.C0;
        for (int step = 0; step < 10; step++)
        {
            Update(nonceBlock, keyBlock);
        }
    }

    // The message is added after the round and not to its key, so that the round needn't wait for the plaintext.
    [MethodImpl(Step)]
    public void Update(Vector128<byte> first, Vector128<byte> second)
    {
        Vector128<byte> wrapped = KeylessRound(_s7);
        _s7 = StandardRound(_s6, _s7);
        _s6 = StandardRound(_s5, _s6);
        _s5 = StandardRound(_s4, _s5);
        _s4 = KeylessRound(_s3) ^ _s4 ^ second;
        _s3 = StandardRound(_s2, _s3);
        _s2 = StandardRound(_s1, _s2);
        _s1 = StandardRound(_s0, _s1);
        _s0 = wrapped ^ _s0 ^ first;
    }

    [MethodImpl(Step)]
    public void Finish(Vector128<byte> lengths, out Vector128<byte> tagStart, out Vector128<byte> tagEnd)
    {
        Vector128<byte> block = _s2 ^ lengths;
        for (int step = 0; step < 7; step++)
        {
            Update(block, block);
        }

        tagStart = _s0 ^ _s1 ^ _s2 ^ _s3;
        tagEnd = _s4 ^ _s5 ^ _s6 ^ _s7;
    }
}
