using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;
using Limbs = System.Runtime.Intrinsics.Vector512<ulong>;

namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Eight Poly1305 blocks at a time, with AVX-512. .NET doesn't offer IFMA, the 52-bit multiplication.</summary>
internal readonly unsafe struct Limbs512 : IVectorLimbs<Limbs>
{
    public static int Count => Limbs.Count;

    public static Limbs OddLanes => Vector512.Create(0, ~0ul, 0, ~0ul, 0, ~0ul, 0, ~0ul);

    [MethodImpl(Step)]
    public static Limbs Broadcast(ulong value) => Vector512.Create(value);

    [MethodImpl(Step)]
    public static Limbs InFirstLane(ulong value) => Vector512.CreateScalar(value);

    [MethodImpl(Step)]
    public static ulong Sum(Limbs lanes) => Vector512.Sum(lanes);

    [MethodImpl(Step)]
    public static Limbs Add(Limbs left, Limbs right) => left + right;

    [MethodImpl(Step)]
    public static Limbs And(Limbs left, Limbs right) => left & right;

    [MethodImpl(Step)]
    public static Limbs ShiftLeft(Limbs value, int bits) => value << bits;

    [MethodImpl(Step)]
    public static Limbs ShiftRight(Limbs value, int bits) => value >> bits;

    [MethodImpl(Step)]
    public static Limbs Multiply(Limbs left, Limbs right) => Avx512F.Multiply(left.AsUInt32(), right.AsUInt32());

    [MethodImpl(Step)]
    public static void Load(byte* blocks, out Limbs lower, out Limbs upper)
    {
        Limbs first = Vector512.Load((ulong*)blocks), second = Vector512.Load((ulong*)blocks + Limbs.Count);
        lower = Avx512F.UnpackLow(first, second);
        upper = Avx512F.UnpackHigh(first, second);
    }
}
