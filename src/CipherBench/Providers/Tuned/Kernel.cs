using System.Buffers.Binary;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;
using System.Security.Cryptography;

namespace CipherBench.Providers.Tuned;

/// <summary>What the kernels share: how they are compiled, and how they touch memory.</summary>
internal static unsafe class Kernel
{
    /// <summary>For a hot loop: fully optimised from its first call, with all the registers to itself.</summary>
    public const MethodImplOptions Loop = MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining;

    /// <summary>For a step of a hot loop.</summary>
    public const MethodImplOptions Step = MethodImplOptions.AggressiveInlining;

    /// <summary>The spare bytes that <see cref="Align"/> needs.</summary>
    public const int CacheLine = 64;

    /// <summary>Moves up to the start of a cache line, since a vector that straddles two is slow.</summary>
    [MethodImpl(Step)]
    public static void* Align(void* memory) => (void*)(((nuint)memory + CacheLine - 1) & ~(nuint)(CacheLine - 1));

    /// <summary>One byte of a word, counted from the lowest, as a table index.</summary>
    /// <remarks>BEXTR is a shift and a mask in one step, which counts because a round waits for its slowest index.</remarks>
    [MethodImpl(Step)]
    public static nuint ByteOf(uint word, int index) =>
        index == 3 ? word >> 24
        : index > 0 && Bmi1.IsSupported ? Bmi1.BitFieldExtract(word, (ushort)(0x800 + (8 * index)))
        : (byte)(word >> (8 * index));

    /// <inheritdoc cref="ByteOf(uint, int)"/>
    [MethodImpl(Step)]
    public static nuint ByteOf(ulong word, int index) =>
        index == 7 ? (nuint)(word >> 56)
        : index > 0 && Bmi1.X64.IsSupported ? (nuint)Bmi1.X64.BitFieldExtract(word, (ushort)(0x800 + (8 * index)))
        : (byte)(word >> (8 * index));

    [MethodImpl(Step)]
    public static uint ReadBigEndian(byte* source) => BinaryPrimitives.ReadUInt32BigEndian(new(source, 4));

    [MethodImpl(Step)]
    public static ulong ReadBigEndian64(byte* source) => BinaryPrimitives.ReadUInt64BigEndian(new(source, 8));

    [MethodImpl(Step)]
    public static uint ReadLittleEndian(byte* source) => BinaryPrimitives.ReadUInt32LittleEndian(new(source, 4));

    [MethodImpl(Step)]
    public static void WriteBigEndian(byte* target, uint word) => BinaryPrimitives.WriteUInt32BigEndian(new(target, 4), word);

    [MethodImpl(Step)]
    public static void WriteLittleEndian(byte* target, uint word) =>
        BinaryPrimitives.WriteUInt32LittleEndian(new(target, 4), word);

    public static void ReadLittleEndian(ReadOnlySpan<byte> source, Span<uint> words)
    {
        for (int index = 0; index < words.Length; index++)
        {
            words[index] = BinaryPrimitives.ReadUInt32LittleEndian(source[(4 * index)..]);
        }
    }

    public static void Wipe<T>(Span<T> secrets)
        where T : unmanaged => CryptographicOperations.ZeroMemory(MemoryMarshal.AsBytes(secrets));

    /// <summary>Wipes a call's work space, where a trip to the C library would be a tenth of a short message's time.</summary>
    /// <remarks>It is never inlined, so the compiler can't find that nothing reads the zeros.</remarks>
    [MethodImpl(Loop)]
    public static void Wipe<T>(T* secrets, nint count)
        where T : unmanaged
    {
        for (nint index = 0; index < count; index++)
        {
            secrets[index] = default;
        }
    }
}
