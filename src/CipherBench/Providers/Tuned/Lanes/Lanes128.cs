using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.Kernel;
using Words = System.Runtime.Intrinsics.Vector128<uint>;

namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Four blocks at a time. It names no instruction set, so Arm runs the same source as x64.</summary>
internal readonly unsafe struct Lanes128 : ILanes<Words>
{
    public static Words Indices => Vector128.Create(0u, 1, 2, 3);

    [MethodImpl(Step)]
    public static Words Broadcast(uint word) => Vector128.Create(word);

    [MethodImpl(Step)]
    public static Words Add(Words left, Words right) => left + right;

    [MethodImpl(Step)]
    public static Words Xor(Words left, Words right) => left ^ right;

    /// <summary>Writes nothing, since the portable shuffle is fast only with a constant order.</summary>
    [MethodImpl(Step)]
    public static void WriteByteOrders(Words* orders)
    {
    }

    [MethodImpl(Step)]
    public static Words RotateLeft(Words value, int bits, Words* orders) =>
        bits == 8 ? Shuffle(value, Vector128.Create(0x06050407_02010003, 0x0E0D0C0F_0A09080B))
        : bits == 16 ? Shuffle(value, Vector128.Create(0x05040706_01000302, 0x0D0C0F0E_09080B0A))
        : (value << bits) | (value >> (32 - bits));

    [MethodImpl(Step)]
    public static Words XorRotated(Words target, Words value, int bits) => (value << bits) ^ target ^ (value >> (32 - bits));

    [MethodImpl(Step)]
    public static void XorHalfBlocks(
        Words* start, byte* input, byte* output, Words a, Words b, Words c, Words d, Words e, Words f, Words g, Words h)
    {
        XorQuarterBlocks(input, output, a + start[0], b + start[1], c + start[2], d + start[3]);
        XorQuarterBlocks(input + 16, output + 16, e + start[4], f + start[5], g + start[6], h + start[7]);
    }

    [MethodImpl(Step)]
    private static void XorQuarterBlocks(byte* input, byte* output, Words a, Words b, Words c, Words d)
    {
        ExchangeWords(ref a, ref b);
        ExchangeWords(ref c, ref d);
        ExchangePairs(ref a, ref c);
        ExchangePairs(ref b, ref d);
        (a.AsByte() ^ Vector128.Load(input)).Store(output);
        (b.AsByte() ^ Vector128.Load(input + 64)).Store(output + 64);
        (c.AsByte() ^ Vector128.Load(input + 128)).Store(output + 128);
        (d.AsByte() ^ Vector128.Load(input + 192)).Store(output + 192);
    }

    [MethodImpl(Step)]
    private static Words Shuffle(Words value, Vector128<long> order) =>
        Vector128.Shuffle(value.AsByte(), order.AsByte()).AsUInt32();

    /// <summary>Exchanges the odd words of a with the even words of b.</summary>
    [MethodImpl(Step)]
    private static void ExchangeWords(ref Words a, ref Words b)
    {
        Words difference = a ^ Vector128.Shuffle(b, Vector128.Create(1u, 0, 3, 2));
        difference &= Vector128.Create(0, ~0u, 0, ~0u);
        a ^= difference;
        b ^= Vector128.Shuffle(difference, Vector128.Create(1u, 0, 3, 2));
    }

    /// <summary>Exchanges the upper half of a with the lower half of b.</summary>
    [MethodImpl(Step)]
    private static void ExchangePairs(ref Words a, ref Words b)
    {
        Words difference = a ^ Vector128.Shuffle(b, Vector128.Create(2u, 3, 0, 1));
        difference &= Vector128.Create(0, 0, ~0u, ~0u);
        a ^= difference;
        b ^= Vector128.Shuffle(difference, Vector128.Create(2u, 3, 0, 1));
    }
}
