using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.HardwareAes.AesInstructions;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>AEGIS-256's six blocks of state.</summary>
internal unsafe struct Aegis256State : IAegisState
{
    private Vector128<byte> _s0;
    private Vector128<byte> _s1;
    private Vector128<byte> _s2;
    private Vector128<byte> _s3;
    private Vector128<byte> _s4;
    private Vector128<byte> _s5;

    public static int KeySize => 32;

    public static int Rate => 16;

    public readonly Vector128<byte> FirstKeystream
    {
        [MethodImpl(Step)]
        get => (_s2 & _s3) ^ _s4 ^ _s5 ^ _s1;
    }

    public readonly Vector128<byte> SecondKeystream => default;

    [MethodImpl(Step)]
    public void Start(byte* key, byte* nonce)
    {
        Vector128<byte> keyStart = Vector128.Load(key);
        Vector128<byte> keyEnd = Vector128.Load(key + BlockSize);
        Vector128<byte> mixedStart = keyStart ^ Vector128.Load(nonce);
        Vector128<byte> mixedEnd = keyEnd ^ Vector128.Load(nonce + BlockSize);
        _s0 = mixedStart;
        _s1 = mixedEnd;
        _s2 = IAegisState.C1;
        _s3 = IAegisState.C0;
        _s4 = keyStart ^ IAegisState.C0;
        _s5 = keyEnd ^ IAegisState.C1;
        for (int step = 0; step < 4; step++)
        {
            Update(keyStart, default);
            Update(keyEnd, default);
            Update(mixedStart, default);
            Update(mixedEnd, default);
        }
    }

    // The message is added after the round and not to its key, so that the round needn't wait for the plaintext.
    [MethodImpl(Step)]
    public void Update(Vector128<byte> first, Vector128<byte> second)
    {
        Vector128<byte> wrapped = KeylessRound(_s5);
        _s5 = StandardRound(_s4, _s5);
        _s4 = StandardRound(_s3, _s4);
        _s3 = StandardRound(_s2, _s3);
        _s2 = StandardRound(_s1, _s2);
        _s1 = StandardRound(_s0, _s1);
        _s0 = wrapped ^ _s0 ^ first;
    }

    [MethodImpl(Step)]
    public void Finish(Vector128<byte> lengths, out Vector128<byte> tagStart, out Vector128<byte> tagEnd)
    {
        Vector128<byte> block = _s3 ^ lengths;
        for (int step = 0; step < 7; step++)
        {
            Update(block, default);
        }

        tagStart = _s0 ^ _s1 ^ _s2;
        tagEnd = _s3 ^ _s4 ^ _s5;
    }
}
