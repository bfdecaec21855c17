using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.Kernel;
using Arm = System.Runtime.Intrinsics.Arm;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>One block, on PCLMULQDQ or PMULL.</summary>
internal readonly unsafe struct Carryless128 : ICarrylessLanes<Vector128<ulong>>
{
    [MethodImpl(Step)]
    public static Vector128<ulong> FromBlock(Vector128<ulong> block) => block;

    [MethodImpl(Step)]
    public static Vector128<ulong> LoadReversed(byte* source) => Block.Reverse(Vector128.Load(source)).AsUInt64();

    [MethodImpl(Step)]
    public static Vector128<ulong> Xor(Vector128<ulong> left, Vector128<ulong> right) => left ^ right;

    [MethodImpl(Step)]
    public static Vector128<ulong> SwapHalves(Vector128<ulong> blocks) => Pclmulqdq.IsSupported
        ? Sse2.Shuffle(blocks.AsUInt32(), 0x4E).AsUInt64()
        : Arm.AdvSimd.ExtractVector128(blocks, blocks, 1);

    [MethodImpl(Step)]
    public static Vector128<ulong> MultiplyLow(Vector128<ulong> left, Vector128<ulong> right) => Pclmulqdq.IsSupported
        ? Pclmulqdq.CarrylessMultiply(left, right, 0x00)
        : Arm.Aes.PolynomialMultiplyWideningLower(left.GetLower(), right.GetLower());

    [MethodImpl(Step)]
    public static Vector128<ulong> MultiplyHigh(Vector128<ulong> left, Vector128<ulong> right) => Pclmulqdq.IsSupported
        ? Pclmulqdq.CarrylessMultiply(left, right, 0x11)
        : Arm.Aes.PolynomialMultiplyWideningUpper(left, right);

    [MethodImpl(Step)]
    public static Vector128<ulong> Sum(Vector128<ulong> blocks) => blocks;
}
