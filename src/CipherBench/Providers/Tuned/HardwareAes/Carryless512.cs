#if NET10_0_OR_GREATER
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>Four blocks, on VPCLMULQDQ, which .NET 8 doesn't offer.</summary>
internal readonly unsafe struct Carryless512 : ICarrylessLanes<Vector512<ulong>>
{
    // The positions of the bytes in each half of a block, last first.
    private const ulong High = 0x08090A0B0C0D0E0F;
    private const ulong Low = 0x0001020304050607;

    [MethodImpl(Step)]
    public static Vector512<ulong> FromBlock(Vector128<ulong> block) => block.ToVector256().ToVector512();

    [MethodImpl(Step)]
    public static Vector512<ulong> LoadReversed(byte* source) => Avx512BW.Shuffle(
        Vector512.Load(source), Vector512.Create(High, Low, High, Low, High, Low, High, Low).AsByte()).AsUInt64();

    [MethodImpl(Step)]
    public static Vector512<ulong> Xor(Vector512<ulong> left, Vector512<ulong> right) => left ^ right;

    [MethodImpl(Step)]
    public static Vector512<ulong> SwapHalves(Vector512<ulong> blocks) => Avx512F.Shuffle(blocks.AsUInt32(), 0x4E).AsUInt64();

    [MethodImpl(Step)]
    public static Vector512<ulong> MultiplyLow(Vector512<ulong> left, Vector512<ulong> right) =>
        Pclmulqdq.V512.CarrylessMultiply(left, right, 0x00);

    [MethodImpl(Step)]
    public static Vector512<ulong> MultiplyHigh(Vector512<ulong> left, Vector512<ulong> right) =>
        Pclmulqdq.V512.CarrylessMultiply(left, right, 0x11);

    [MethodImpl(Step)]
    public static Vector128<ulong> Sum(Vector512<ulong> blocks) => Carryless256.Sum(blocks.GetLower() ^ blocks.GetUpper());
}
#endif
