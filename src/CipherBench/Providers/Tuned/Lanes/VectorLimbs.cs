using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;
using Limbs = System.Numerics.Vector<ulong>;

namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Four Poly1305 blocks at a time with AVX2, or two with SSE2.</summary>
/// <remarks>.NET has no portable form of the widening multiplication or of the interleaving, so those name x64's.</remarks>
internal readonly unsafe struct VectorLimbs : IVectorLimbs<Limbs>
{
    public static bool IsSupported
    {
        [MethodImpl(Step)]
        get => Limbs.Count == 4 ? Avx2.IsSupported : Limbs.Count == 2 && Sse2.IsSupported && Vector.IsHardwareAccelerated;
    }

    public static int Count => Limbs.Count;

    public static Limbs OddLanes
    {
        [MethodImpl(Step)]
        get => new([0, ulong.MaxValue, 0, ulong.MaxValue]);
    }

    [MethodImpl(Step)]
    public static Limbs Broadcast(ulong value) => new(value);

    [MethodImpl(Step)]
    public static Limbs InFirstLane(ulong value) => Limbs.Zero.WithElement(0, value);

    [MethodImpl(Step)]
    public static ulong Sum(Limbs lanes) => Vector.Sum(lanes);

    [MethodImpl(Step)]
    public static Limbs Add(Limbs left, Limbs right) => left + right;

    [MethodImpl(Step)]
    public static Limbs And(Limbs left, Limbs right) => left & right;

    [MethodImpl(Step)]
    public static Limbs ShiftLeft(Limbs value, int bits) => value << bits;

    [MethodImpl(Step)]
    public static Limbs ShiftRight(Limbs value, int bits) => value >> bits;

    [MethodImpl(Step)]
    public static Limbs Multiply(Limbs left, Limbs right) => Limbs.Count == 4
        ? Avx2.Multiply(left.AsVector256().AsUInt32(), right.AsVector256().AsUInt32()).AsVector()
        : Sse2.Multiply(left.AsVector128().AsUInt32(), right.AsVector128().AsUInt32()).AsVector();

    [MethodImpl(Step)]
    public static void Load(byte* blocks, out Limbs lower, out Limbs upper)
    {
        Limbs first = Vector.Load((ulong*)blocks), second = Vector.Load((ulong*)blocks + Limbs.Count);
        if (Limbs.Count == 4)
        {
            lower = Avx2.UnpackLow(first.AsVector256(), second.AsVector256()).AsVector();
            upper = Avx2.UnpackHigh(first.AsVector256(), second.AsVector256()).AsVector();
        }
        else
        {
            lower = Sse2.UnpackLow(first.AsVector128(), second.AsVector128()).AsVector();
            upper = Sse2.UnpackHigh(first.AsVector128(), second.AsVector128()).AsVector();
        }
    }
}
