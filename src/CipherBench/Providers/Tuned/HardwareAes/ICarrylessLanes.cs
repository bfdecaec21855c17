using System.Runtime.Intrinsics;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>GHASH's steps on a vector of one, two or four blocks, each of which is two 64-bit halves.</summary>
internal unsafe interface ICarrylessLanes<TVector>
    where TVector : unmanaged
{
    /// <summary>Puts a block in the first lane, and zeros in the others.</summary>
    static abstract TVector FromBlock(Vector128<ulong> block);

    /// <summary>Loads blocks, and reverses the bytes of each.</summary>
    static abstract TVector LoadReversed(byte* source);

    static abstract TVector Xor(TVector left, TVector right);

    static abstract TVector SwapHalves(TVector blocks);

    static abstract TVector MultiplyLow(TVector left, TVector right);

    static abstract TVector MultiplyHigh(TVector left, TVector right);

    /// <summary>XORs the lanes together.</summary>
    static abstract Vector128<ulong> Sum(TVector blocks);
}
