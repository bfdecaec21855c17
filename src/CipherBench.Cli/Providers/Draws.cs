using System.Buffers.Binary;
using System.Security.Cryptography;
using System.Text;

namespace CipherBench.Cli.Providers;

/// <summary>Repeatable keys, IVs and plaintexts for experiments. Nothing drawn here protects anything.</summary>
internal static class Draws
{
    /// <summary>Gives each purpose its own sequence, so that a cipher's figures don't depend on what ran beside it.</summary>
    public static Random For(int seed, string purpose)
    {
        byte[] digest = SHA256.HashData(Encoding.UTF8.GetBytes(FormattableString.Invariant($"{seed} {purpose}")));
        return new Random(BinaryPrimitives.ReadInt32LittleEndian(digest));
    }

    public static byte[] NextBytes(this Random random, int length)
    {
        byte[] bytes = new byte[length];
        random.NextBytes(bytes);
        return bytes;
    }
}
