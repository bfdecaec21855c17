using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Thirty-two blocks at a time, as two batches of <see cref="Lanes512"/> side by side.</summary>
/// <remarks>
/// A round has four chains of steps. A processor that starts four steps in a cycle and takes two cycles over each, as
/// Zen 5 does, needs eight chains to stay busy.
/// </remarks>
internal unsafe struct Lanes512Pair : ILanes<Lanes512Pair>
{
    private const int BlocksInEach = 16;
    private const int BytesInEach = BlocksInEach * 64;

    private Vector512<uint> _first;
    private Vector512<uint> _second;

    public static Lanes512Pair Indices
    {
        [MethodImpl(Step)]
        get => new() { _first = Lanes512.Indices, _second = Lanes512.Indices + Lanes512.Broadcast(BlocksInEach) };
    }

    [MethodImpl(Step)]
    public static Lanes512Pair Broadcast(uint word) =>
        new() { _first = Lanes512.Broadcast(word), _second = Lanes512.Broadcast(word) };

    [MethodImpl(Step)]
    public static Lanes512Pair Add(Lanes512Pair left, Lanes512Pair right) =>
        new() { _first = left._first + right._first, _second = left._second + right._second };

    [MethodImpl(Step)]
    public static Lanes512Pair Xor(Lanes512Pair left, Lanes512Pair right) =>
        new() { _first = left._first ^ right._first, _second = left._second ^ right._second };

    /// <summary>Writes nothing, since a rotation is one instruction.</summary>
    [MethodImpl(Step)]
    public static void WriteByteOrders(Lanes512Pair* orders)
    {
    }

    [MethodImpl(Step)]
    public static Lanes512Pair RotateLeft(Lanes512Pair value, int bits, Lanes512Pair* orders) => new()
    {
        _first = Lanes512.RotateLeft(value._first, bits, null),
        _second = Lanes512.RotateLeft(value._second, bits, null),
    };

    [MethodImpl(Step)]
    public static Lanes512Pair XorRotated(Lanes512Pair target, Lanes512Pair value, int bits) =>
        Xor(target, RotateLeft(value, bits, null));

    [MethodImpl(Step)]
    public static void XorHalfBlocks(
        Lanes512Pair* start, byte* input, byte* output,
        Lanes512Pair a, Lanes512Pair b, Lanes512Pair c, Lanes512Pair d,
        Lanes512Pair e, Lanes512Pair f, Lanes512Pair g, Lanes512Pair h)
    {
#if NET10_0_OR_GREATER
        // As in Lanes512, this keeps the starting values out of the registers during the rounds.
        Volatile.ReadBarrier();
#endif
        Lanes512.XorKeystream(
            input, output,
            a._first + start[0]._first, b._first + start[1]._first,
            c._first + start[2]._first, d._first + start[3]._first,
            e._first + start[4]._first, f._first + start[5]._first,
            g._first + start[6]._first, h._first + start[7]._first);
        Lanes512.XorKeystream(
            input + BytesInEach, output + BytesInEach,
            a._second + start[0]._second, b._second + start[1]._second,
            c._second + start[2]._second, d._second + start[3]._second,
            e._second + start[4]._second, f._second + start[5]._second,
            g._second + start[6]._second, h._second + start[7]._second);
    }
}
