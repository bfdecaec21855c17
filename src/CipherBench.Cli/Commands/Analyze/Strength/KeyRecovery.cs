using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Strength;

/// <summary>A planted key that fell out of one known block, with no search. All values are hex.</summary>
internal sealed record KeyRecovery(string PlantedKey, string KnownPlaintext, string Ciphertext, string RecoveredKey)
{
    /// <summary>XORs a known plaintext with its ciphertext, and gives null unless that is the key.</summary>
    public static KeyRecovery? Attempt(Subject subject)
    {
        byte[] key = subject.DrawKey(Random.Shared);
        byte[] known = new byte[subject.WholeBlocks(key.Length)];
        ReadOnlySpan<byte> text = "Dear customer, w"u8;
        for (int i = 0; i < known.Length; i++)
        {
            known[i] = text[i % text.Length];
        }

        using CryptoService service = subject.Algorithm.CreateService(key, subject.Bare(subject.DrawIv(Random.Shared)));
        byte[] ciphertext = service.Encrypt(known);
        byte[] guess = [.. known.Zip(ciphertext, (plain, hidden) => (byte)(plain ^ hidden)).Take(key.Length)];
        return guess.SequenceEqual(key) ? new KeyRecovery(Hex(key), Hex(known), Hex(ciphertext), Hex(guess)) : null;
    }

    private static string Hex(byte[] bytes) => Convert.ToHexStringLower(bytes);
}
