using System.Numerics;
using System.Runtime.CompilerServices;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>One block at a time, in ordinary registers and in either byte order.</summary>
internal readonly unsafe struct Lanes32 : ILanes<uint>
{
    public static uint Indices => 0;

    [MethodImpl(Step)]
    public static uint Broadcast(uint word) => word;

    [MethodImpl(Step)]
    public static uint Add(uint left, uint right) => left + right;

    [MethodImpl(Step)]
    public static uint Xor(uint left, uint right) => left ^ right;

    [MethodImpl(Step)]
    public static void WriteByteOrders(uint* orders)
    {
    }

    [MethodImpl(Step)]
    public static uint RotateLeft(uint value, int bits, uint* orders) => BitOperations.RotateLeft(value, bits);

    [MethodImpl(Step)]
    public static uint XorRotated(uint target, uint value, int bits) => target ^ BitOperations.RotateLeft(value, bits);

    [MethodImpl(Step)]
    public static void XorHalfBlocks(
        uint* start, byte* input, byte* output, uint a, uint b, uint c, uint d, uint e, uint f, uint g, uint h)
    {
        XorWord(a + start[0], input, output, 0);
        XorWord(b + start[1], input, output, 4);
        XorWord(c + start[2], input, output, 8);
        XorWord(d + start[3], input, output, 12);
        XorWord(e + start[4], input, output, 16);
        XorWord(f + start[5], input, output, 20);
        XorWord(g + start[6], input, output, 24);
        XorWord(h + start[7], input, output, 28);
    }

    [MethodImpl(Step)]
    private static void XorWord(uint keystream, byte* input, byte* output, int offset) =>
        WriteLittleEndian(output + offset, ReadLittleEndian(input + offset) ^ keystream);
}
