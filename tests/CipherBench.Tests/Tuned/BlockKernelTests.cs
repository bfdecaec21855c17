using CipherBench.Engines;
using CipherBench.Tests.Contract;

namespace CipherBench.Tests.Tuned;

public class BlockKernelTests
{
    [Theory]
    [MemberData(nameof(TunedCases.BlockCiphers), MemberType = typeof(TunedCases))]
    public void Every_length_up_to_two_of_the_largest_batches_matches_Bouncy_Castle(string name)
    {
        CipherAlgorithm algorithm = TunedCases.Algorithm(name);
        var random = new Random(1);
        for (int blocks = 1; blocks <= 1060; blocks++)
        {
            AssertMatches(algorithm, random, blocks * algorithm.BlockSize, [0..(blocks * algorithm.BlockSize)]);
        }
    }

    [Theory]
    [MemberData(nameof(TunedCases.BlockCiphers), MemberType = typeof(TunedCases))]
    public void Random_chunks_match_Bouncy_Castle(string name)
    {
        CipherAlgorithm algorithm = TunedCases.Algorithm(name);
        var random = new Random(2);
        for (int trial = 0; trial < 100; trial++)
        {
            int length = algorithm.BlockSize * random.Next(1, 2000);
            AssertMatches(algorithm, random, length, [.. random.Chunks(length, algorithm.BlockSize)]);
        }
    }

    /// <summary>The 512-bit path carries from byte to byte itself, and a carry crosses a whole byte once in 256 sums.</summary>
    [Fact]
    public void A_batch_of_Blowfish_matches_Bouncy_Castle_under_every_key_length()
    {
        var random = new Random(4);
        for (int keyLength = 4; keyLength <= 56; keyLength++)
        {
            AssertMatches(BlowfishCryptoService.Definition, random, 4096, [0..4096], random.Bytes(keyLength));
        }
    }

    [Theory]
    [MemberData(nameof(TunedCases.BlockCiphers), MemberType = typeof(TunedCases))]
    public void Every_mode_matches_Bouncy_Castle_around_whole_batches(string name)
    {
        CipherAlgorithm algorithm = TunedCases.Algorithm(name);
        var random = new Random(5);
        byte[] key = random.Key(algorithm);
        using BlockEngine reference = algorithm.Engine<BlockEngine>(ProviderNames.BouncyCastle, key);
        using BlockEngine tuned = algorithm.Engine<BlockEngine>(ProviderNames.Tuned, key);

        // As a counter, this IV wraps inside the first batch.
        byte[] iv = [.. Enumerable.Repeat((byte)0xFF, algorithm.BlockSize - 1), 0xF0];
        foreach (BlockMode mode in (BlockMode[])[BlockMode.Cbc, BlockMode.Ctr, BlockMode.Cfb, BlockMode.Cfb8])
        {
            foreach (int length in (int[])[496, 512, 528, 1008, 1024, 1040, 4080, 4096, 4112, 8176, 8192, 8208, 12800])
            {
                GuardedBuffer plaintext = new(random, length), ciphertext = new(random, length), decrypted = new(random, length);
                byte[] expected = new byte[length];
                mode.Encrypt(reference, iv, plaintext.Span, expected);

                mode.Encrypt(tuned, iv, plaintext.Span, ciphertext.Span);
                mode.Decrypt(tuned, iv, expected, decrypted.Span);

                ciphertext.AssertHolds(expected);
                decrypted.AssertHolds(plaintext.Span);
            }
        }
    }

    /// <summary>The shuffles run a chain of another length for each key size, and merge every key nibble into a table.</summary>
    [Theory]
    [InlineData(16)]
    [InlineData(24)]
    [InlineData(32)]
    public void A_batch_of_Twofish_matches_Bouncy_Castle_under_many_keys(int keyLength)
    {
        var random = new Random(keyLength);
        for (int trial = 0; trial < 200; trial++)
        {
            AssertMatches(TwofishCryptoService.Definition, random, 512, [0..512], random.Bytes(keyLength));
        }
    }

    [Theory]
    [MemberData(nameof(TunedCases.BlockCiphers), MemberType = typeof(TunedCases))]
    [InlineData("aes")]
    public void Wrong_lengths_are_refused(string name)
    {
        CipherAlgorithm algorithm = TunedCases.Algorithm(name);
        Subject.Require(algorithm.FindProvider(ProviderNames.Tuned)!);
        using BlockEngine engine = algorithm.Engine<BlockEngine>(ProviderNames.Tuned, new Random(3).Key(algorithm));
        int size = algorithm.BlockSize;
        (int Iv, int Input, int Output)[] mistakes =
            [(size - 1, size, size), (0, size, size), (size, 2 * size, size), (size, size + 1, size + 1), (size, 0, 0)];

        foreach ((int iv, int input, int output) in mistakes)
        {
            Assert.ThrowsAny<ArgumentException>(() => engine.Encrypt(new byte[iv], new byte[input], new byte[output]));
        }

        foreach ((_, int input, int output) in mistakes.Where(mistake => mistake.Iv == size))
        {
            Assert.ThrowsAny<ArgumentException>(() => engine.EncryptBlocks(new byte[input], new byte[output]));
            Assert.ThrowsAny<ArgumentException>(() => engine.DecryptBlocks(new byte[input], new byte[output]));
        }
    }

    private static void AssertMatches(CipherAlgorithm algorithm, Random random, int length, Range[] chunks, byte[]? key = null)
    {
        key ??= random.Key(algorithm);
        byte[] iv = random.Bytes(algorithm.BlockSize), expected = new byte[length];
        using BlockEngine reference = algorithm.Engine<BlockEngine>(ProviderNames.BouncyCastle, key);
        using BlockEngine tuned = algorithm.Engine<BlockEngine>(ProviderNames.Tuned, key);
        GuardedBuffer plaintext = new(random, length), ciphertext = new(random, length), decrypted = new(random, length);
        GuardedBuffer unchained = new(random, length);
        byte[] expectedUnchained = new byte[length];
        reference.Encrypt(iv, plaintext.Span, expected);
        reference.EncryptBlocks(plaintext.Span, expectedUnchained);

        foreach (Range chunk in chunks)
        {
            byte[] previous = chunk.Start.Value == 0 ? iv : expected[(chunk.Start.Value - iv.Length)..chunk.Start];
            tuned.Encrypt(previous, plaintext.Span[chunk], ciphertext.Span[chunk]);
            tuned.Decrypt(previous, ciphertext.Span[chunk], decrypted.Span[chunk]);
            tuned.EncryptBlocks(plaintext.Span[chunk], unchained.Span[chunk]);
        }

        plaintext.AssertUnchanged();
        ciphertext.AssertHolds(expected);
        unchained.AssertHolds(expectedUnchained);
        decrypted.AssertHolds(plaintext.Span);
    }
}
