using CipherBench.Engines;
using CipherBench.Tests.Contract;

namespace CipherBench.Tests.Vectors;

/// <summary>The CBC Monte Carlo tests of the AES contest: 10,000 blocks, each made from earlier output.</summary>
/// <remarks>The blocks lie in one row, so that each call reads what the last wrote and nothing is copied.</remarks>
internal static class MonteCarlo
{
    private const int Block = 16;
    private const int End = (10_000 + 2) * Block;

    private static readonly ThreadLocal<byte[]> Row = new(() => new byte[End]);

    /// <summary>Each input is the output of two steps before, so two blocks can go at a time.</summary>
    public static void CheckEncryption(Subject subject, VectorCase vector)
    {
        using var engine = (BlockEngine)subject.Provider.CreateEngine(vector.Key);
        Span<byte> row = StartRow(vector.Plaintext, vector.Iv);
        for (int at = 2 * Block; at < End; at += 2 * Block)
        {
            engine.Encrypt(row.Slice(at - Block, Block), row.Slice(at - (2 * Block), 2 * Block), row.Slice(at, 2 * Block));
        }

        AssertSame(vector.Ciphertext, row[^Block..]);
    }

    /// <summary>Each input is the last output, and is chained to the input before it.</summary>
    public static void CheckDecryption(Subject subject, VectorCase vector)
    {
        using var engine = (BlockEngine)subject.Provider.CreateEngine(vector.Key);
        Span<byte> row = StartRow(vector.Iv, vector.Ciphertext);
        for (int at = 2 * Block; at < End; at += Block)
        {
            engine.Decrypt(row.Slice(at - (2 * Block), Block), row.Slice(at - Block, Block), row.Slice(at, Block));
        }

        AssertSame(vector.Plaintext, row[^Block..]);
    }

    private static byte[] StartRow(byte[] first, byte[] second)
    {
        first.CopyTo(Row.Value!, 0);
        second.CopyTo(Row.Value!, Block);
        return Row.Value!;
    }
}
