#if NET10_0_OR_GREATER
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>Two blocks, on VPCLMULQDQ, which .NET 8 doesn't offer.</summary>
internal readonly unsafe struct Carryless256 : ICarrylessLanes<Vector256<ulong>>
{
    // The positions of the bytes in each half of a block, last first.
    private const ulong High = 0x08090A0B0C0D0E0F;
    private const ulong Low = 0x0001020304050607;

    [MethodImpl(Step)]
    public static Vector256<ulong> FromBlock(Vector128<ulong> block) => block.ToVector256();

    [MethodImpl(Step)]
    public static Vector256<ulong> LoadReversed(byte* source) =>
        Avx2.Shuffle(Vector256.Load(source), Vector256.Create(High, Low, High, Low).AsByte()).AsUInt64();

    [MethodImpl(Step)]
    public static Vector256<ulong> Xor(Vector256<ulong> left, Vector256<ulong> right) => left ^ right;

    [MethodImpl(Step)]
    public static Vector256<ulong> SwapHalves(Vector256<ulong> blocks) => Avx2.Shuffle(blocks.AsUInt32(), 0x4E).AsUInt64();

    [MethodImpl(Step)]
    public static Vector256<ulong> MultiplyLow(Vector256<ulong> left, Vector256<ulong> right) =>
        Pclmulqdq.V256.CarrylessMultiply(left, right, 0x00);

    [MethodImpl(Step)]
    public static Vector256<ulong> MultiplyHigh(Vector256<ulong> left, Vector256<ulong> right) =>
        Pclmulqdq.V256.CarrylessMultiply(left, right, 0x11);

    [MethodImpl(Step)]
    public static Vector128<ulong> Sum(Vector256<ulong> blocks) => blocks.GetLower() ^ blocks.GetUpper();
}
#endif
