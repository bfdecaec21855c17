using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>The state of one AEGIS variant (draft-irtf-cfrg-aegis-aead), which lives in registers.</summary>
internal unsafe interface IAegisState
{
    /// <summary>Gets the first 16 Fibonacci numbers, modulo 256.</summary>
    static Vector128<byte> C0
    {
        [MethodImpl(Step)]
        get => Vector128.Create((byte)0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 121, 98);
    }

    /// <summary>Gets the next 16.</summary>
    static Vector128<byte> C1
    {
        [MethodImpl(Step)]
        get => Vector128.Create((byte)219, 61, 24, 85, 109, 194, 47, 241, 32, 17, 49, 66, 115, 181, 40, 221);
    }

    /// <summary>Gets the bytes in a key, and in a nonce.</summary>
    static abstract int KeySize { get; }

    /// <summary>Gets the bytes that an update takes: one block or two. With one, every second block is ignored.</summary>
    static abstract int Rate { get; }

    Vector128<byte> FirstKeystream { get; }

    Vector128<byte> SecondKeystream { get; }

    void Start(byte* key, byte* nonce);

    void Update(Vector128<byte> first, Vector128<byte> second);

    /// <summary>Gives the two halves of the 32-byte tag.</summary>
    void Finish(Vector128<byte> lengths, out Vector128<byte> tagStart, out Vector128<byte> tagEnd);
}
