using System.Buffers.Binary;

namespace CipherBench.Cli.Inputs.Generated;

/// <summary>
/// The SplitMix64 generator. A seeded <see cref="Random"/> makes bytes one by one, and may change between .NET versions.
/// </summary>
internal sealed class SeededNoise(ulong seed)
{
    private ulong _state = seed;

    /// <summary>Gives a number from 0 up to, but not including, the limit.</summary>
    public int Below(int limit) => (int)(Next() % (ulong)limit);

    public void Fill(Span<byte> bytes)
    {
        for (; bytes.Length >= sizeof(ulong); bytes = bytes[sizeof(ulong)..])
        {
            BinaryPrimitives.WriteUInt64LittleEndian(bytes, Next());
        }

        foreach (ref byte value in bytes)
        {
            value = (byte)Next();
        }
    }

    /// <summary>Gives endless noise. Each block is overwritten by the next.</summary>
    public IEnumerable<ReadOnlyMemory<byte>> Blocks()
    {
        byte[] block = new byte[64 * 1024];
        while (true)
        {
            Fill(block);
            yield return block;
        }
    }

    private ulong Next()
    {
        ulong mixed = _state += 0x9E37_79B9_7F4A_7C15;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58_476D_1CE4_E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D0_49BB_1331_11EB;
        return mixed ^ (mixed >> 31);
    }
}
