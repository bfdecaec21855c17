using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>Moves 16-byte blocks, and parts of them, without touching a byte beyond.</summary>
internal static unsafe class Block
{
    [MethodImpl(Step)]
    public static Vector128<byte> Reverse(Vector128<byte> block) =>
        Vector128.Shuffle(block, Vector128.Create((byte)15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));

    /// <summary>Loads up to a block, padded with zeros. A length of zero or less loads nothing.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> LoadUpTo(byte* source, nint length) =>
        Vector128.Create(LoadHalf(source, length), LoadHalf(source + 8, length - 8)).AsByte();

    /// <summary>Stores up to a block. A length of zero or less stores nothing.</summary>
    [MethodImpl(Step)]
    public static void StoreUpTo(Vector128<byte> block, byte* target, nint length)
    {
        StoreHalf(block.AsUInt64().GetElement(0), target, length);
        StoreHalf(block.AsUInt64().GetElement(1), target + 8, length - 8);
    }

    /// <summary>Clears the bytes from a position on, which must fit in a signed byte.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> KeepUpTo(Vector128<byte> block, nint length)
    {
        Vector128<sbyte> positions = Vector128.Create(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        return block & Vector128.LessThan(positions, Vector128.Create((sbyte)length)).AsByte();
    }

    [MethodImpl(Step)]
    private static ulong LoadHalf(byte* source, nint length)
    {
        if (length >= sizeof(ulong))
        {
            return Unsafe.ReadUnaligned<ulong>(source);
        }

        ulong half = 0;
        for (nint index = length - 1; index >= 0; index--)
        {
            half = (half << 8) | source[index];
        }

        return half;
    }

    [MethodImpl(Step)]
    private static void StoreHalf(ulong half, byte* target, nint length)
    {
        if (length >= sizeof(ulong))
        {
            Unsafe.WriteUnaligned(target, half);
            return;
        }

        for (nint index = 0; index < length; index++)
        {
            target[index] = (byte)half;
            half >>= 8;
        }
    }
}
