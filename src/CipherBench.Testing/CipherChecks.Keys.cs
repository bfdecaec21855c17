namespace CipherBench.Testing;

// Faults that a round trip can't show, because decryption has them too.
public abstract partial class CipherChecks
{
    /// <summary>Changes each byte of a key of each size, and expects another ciphertext.</summary>
    [Fact]
    public void Every_byte_of_the_key_matters()
    {
        AppliesIf(!_cipher.IsRsa, "The bytes of an RSA key can't be changed one by one.");
        foreach (int bits in _cipher.KeySizes)
        {
            byte[] plaintext = Plaintext(Math.Max(64, bits / 8));
            byte[] key = _cipher.KeyOf(bits, seed: 3);
            byte[] macKey = key[..Algorithm.MacKeySize];
            byte[] cipherKey = key[macKey.Length..];
            AssertEveryByteMatters(cipherKey, $"a {bits}-bit key", part => Encrypt([.. macKey, .. part], _cipher.Iv, plaintext));
            if (macKey.Length > 0)
            {
                AssertEveryByteMatters(
                    macKey, "the MAC's key", part => EncryptWithTag([.. part, .. cipherKey], _cipher.Iv, plaintext));
            }
        }
    }

    /// <summary>Changes each byte of the IV or nonce, and expects another ciphertext.</summary>
    [Fact]
    public void Every_byte_of_the_iv_matters()
    {
        AppliesIf(Algorithm.IvSize > 0, $"{Algorithm} has no IV.");
        AssertEveryByteMatters(_cipher.Iv, "the IV", iv => Encrypt(_cipher.Key, iv, Plaintext(64)));
    }

    private static void AssertEveryByteMatters(byte[] value, string name, Func<byte[], byte[]> encrypt)
    {
        byte[] original = encrypt(value);
        for (int index = 0; index < value.Length; index++)
        {
            // Never the lowest bit, which in DES is only parity.
            byte[] changed = [.. value];
            changed[index] ^= (byte)(2 << (index % 7));
            Assert.False(encrypt(changed).AsSpan().SequenceEqual(original), $"Byte {index} of {name} makes no difference.");
        }
    }

    /// <summary>Leaves any tag out, which would change even if the cipher under it ignored the byte.</summary>
    private byte[] Encrypt(byte[] key, byte[] iv, byte[] plaintext) => EncryptWithTag(key, iv, plaintext)[..plaintext.Length];

    private byte[] EncryptWithTag(byte[] key, byte[] iv, byte[] plaintext)
    {
        using CryptoService service = _cipher.Create(key, iv);
        return service.Encrypt(plaintext);
    }
}
