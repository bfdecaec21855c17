using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>A sum of 256-bit products, in Karatsuba's three parts, which is reduced only once.</summary>
internal struct CarrylessSum<TLanes, TVector>
    where TLanes : ICarrylessLanes<TVector>
    where TVector : unmanaged
{
    private TVector _low;
    private TVector _middle;
    private TVector _high;

    /// <summary>Gives the XOR of each block's halves, in both halves.</summary>
    [MethodImpl(Step)]
    public static TVector Fold(TVector blocks) => TLanes.Xor(blocks, TLanes.SwapHalves(blocks));

    [MethodImpl(Step)]
    public void AddProduct(TVector blocks, TVector factors, TVector foldedFactors)
    {
        _low = TLanes.Xor(_low, TLanes.MultiplyLow(blocks, factors));
        _high = TLanes.Xor(_high, TLanes.MultiplyHigh(blocks, factors));
        _middle = TLanes.Xor(_middle, TLanes.MultiplyLow(Fold(blocks), foldedFactors));
    }

    /// <summary>Adds the lanes together.</summary>
    [MethodImpl(Step)]
    public readonly CarrylessSum<Carryless128, Vector128<ulong>> Narrow() => new()
    {
        _low = TLanes.Sum(_low),
        _middle = TLanes.Sum(_middle),
        _high = TLanes.Sum(_high),
    };

    /// <summary>Gives the sum times x^-128, modulo x^128 + x^127 + x^126 + x^121 + 1, by Montgomery's method.</summary>
    [MethodImpl(Step)]
    public readonly Vector128<ulong> Reduce()
    {
        Vector128<ulong> polynomial = Vector128.Create(Ghash.Polynomial);
        Vector128<ulong> low = TLanes.Sum(_low);
        Vector128<ulong> high = TLanes.Sum(_high);
        Vector128<ulong> middle = TLanes.Sum(_middle) ^ low ^ high;
        middle ^= Carryless128.SwapHalves(low) ^ Carryless128.MultiplyLow(low, polynomial);
        return high ^ Carryless128.SwapHalves(middle) ^ Carryless128.MultiplyLow(middle, polynomial);
    }
}
