using CipherBench.Engines;
using CipherBench.Files;
using CipherBench.Tests.Contract;
using CipherBench.Verification;
using Arm = System.Runtime.Intrinsics.Arm;
using X86 = System.Runtime.Intrinsics.X86;

namespace CipherBench.Tests.Tuned;

/// <summary>AES, AES-GCM and AEGIS on the processor's AES instructions, beside Bouncy Castle and libsodium.</summary>
public class HardwareAesTests
{
    private const int BlockSize = 16;

    public static TheoryData<string> Aegis => ["aegis-128l", "aegis-256"];

    public static TheoryData<string> Authenticated => ["aes-gcm", .. Aegis];

    public static TheoryData<string> Ciphers => ["aes", .. Authenticated];

    [Theory]
    [MemberData(nameof(Ciphers))]
    public void The_provider_runs_where_the_instructions_are_and_elsewhere_says_why_not(string name)
    {
        CipherAlgorithm algorithm = TunedCases.Algorithm(name);
        string? reason = algorithm.FindProvider(ProviderNames.Tuned)!.UnavailableReason;
        bool hasInstructions = (X86.Aes.IsSupported && X86.Pclmulqdq.IsSupported) || Arm.Aes.IsSupported;

        Exception? refusal = Record.Exception(
            () => algorithm.CreateService(new byte[algorithm.DefaultKeyBits / 8], new() { Provider = ProviderNames.Tuned }));

        Assert.Equal(hasInstructions, reason is null);
        Assert.Equal(reason, refusal?.Message);
    }

    [Theory]
    [MemberData(nameof(Ciphers))]
    public void The_published_answers_come_out(string name)
    {
        Subject subject = Tuned(name);
        KnownAnswer[] answers = [.. subject.Algorithm.InEveryMode.SelectMany(KnownAnswers.For)];

        Assert.NotEmpty(answers);
        Assert.All(answers, answer => Assert.True(answer.IsGivenBy(Subject.Catalog[answer.Algorithm], subject.Provider)));
    }

    [Theory]
    [InlineData(16)]
    [InlineData(24)]
    [InlineData(32)]
    public void Every_mode_matches_Bouncy_Castle_at_every_length_up_to_three_batches(int keySize)
    {
        var random = new Random(keySize);
        foreach (BlockMode mode in BlockMode.All)
        {
            for (int blocks = 1; blocks <= 25; blocks++)
            {
                AssertModeMatches(random, mode, random.Bytes(keySize), random.Bytes(BlockSize), blocks);
            }
        }
    }

    [Theory]
    [InlineData("0123456789abcdef01234567ffffffff")]
    [InlineData("0123456789abcdefffffffffffffffff")]
    [InlineData("ffffffffffffffffffffffffffffffff")]
    public void A_counter_carries_at_every_place_in_a_batch(string lastBeforeCarry)
    {
        var random = new Random(1);
        for (int distance = 0; distance <= 21; distance++)
        {
            byte[] iv = Convert.FromHexString(lastBeforeCarry);
            iv[^1] -= (byte)distance;
            AssertModeMatches(random, BlockMode.Ctr, random.Bytes(32), iv, blocks: 20);
        }
    }

    [Theory]
    [MemberData(nameof(Authenticated))]
    public void Every_length_of_message_and_of_associated_data_matches_another_library(string name)
    {
        var random = new Random(2);
        for (int length = 0; length <= 1100; length++)
        {
            AssertMessageMatches(name, random, length, dataLength: length % 35);
            AssertMessageMatches(name, random, length % 3, dataLength: length);
        }

        for (int trial = 0; trial < 40; trial++)
        {
            AssertMessageMatches(name, random, random.Next(2 << random.Next(17)), random.Next(2 << random.Next(12)));
        }

        // A million bytes take GCM's counter past 16 bits.
        AssertMessageMatches(name, random, length: 1_050_001, dataLength: 0);
    }

    [Theory]
    [MemberData(nameof(Authenticated))]
    public void A_change_to_any_byte_is_refused_and_leaves_no_plaintext(string name)
    {
        const int Length = 700;
        var random = new Random(3);
        Subject subject = Tuned(name);
        using var engine = (AuthenticatedEngine)subject.Provider.CreateEngine(subject.Key);
        byte[] nonce = subject.Iv;
        byte[] data = random.Bytes(150);
        byte[] message = new byte[Length + subject.Algorithm.TagSize];
        engine.Encrypt(nonce, data, random.Bytes(Length), message);
        var output = new GuardedBuffer(random, Length);

        // GCM writes nothing. AEGIS has to decrypt before it can check, and wipes what it wrote.
        byte[] expected = name == "aes-gcm" ? output.Span.ToArray() : new byte[Length];
        foreach (byte[] part in new[] { nonce, data, message })
        {
            for (int index = 0; index < part.Length; index++)
            {
                part[index] ^= (byte)(1 << (index % 8));
                Assert.False(engine.TryDecrypt(nonce, data, message, output.Span));
                output.AssertHolds(expected);
                part[index] ^= (byte)(1 << (index % 8));
            }
        }

        Assert.True(engine.TryDecrypt(nonce, data, message, output.Span));
    }

    [Theory]
    [MemberData(nameof(Authenticated))]
    public void Wrong_lengths_are_refused(string name)
    {
        Subject subject = Tuned(name);
        using var engine = (AuthenticatedEngine)subject.Provider.CreateEngine(subject.Key);
        int nonceSize = subject.Algorithm.IvSize;
        int tagSize = subject.Algorithm.TagSize;

        void AssertRefused(int nonce, int plaintext, int message)
        {
            Assert.ThrowsAny<ArgumentException>(
                () => engine.Encrypt(new byte[nonce], [], new byte[plaintext], new byte[message]));
            Assert.ThrowsAny<ArgumentException>(
                () => engine.TryDecrypt(new byte[nonce], [], new byte[message], new byte[plaintext]));
        }

        AssertRefused(nonceSize - 1, 10, 10 + tagSize);
        AssertRefused(nonceSize, 10, 9 + tagSize);
        AssertRefused(nonceSize, 10, 11 + tagSize);
        AssertRefused(nonceSize, 0, tagSize - 1);
    }

    [Theory]
    [InlineData(BlockSize - 1, BlockSize, BlockSize)]
    [InlineData(BlockSize, 2 * BlockSize, BlockSize)]
    [InlineData(BlockSize, BlockSize + 1, BlockSize + 1)]
    [InlineData(BlockSize, 0, 0)]
    public void Wrong_lengths_are_refused_in_CBC_and_CTR(int iv, int input, int output)
    {
        Subject subject = Tuned("aes");
        using var engine = (BlockEngine)subject.Provider.CreateEngine(subject.Key);

        foreach (BlockMode mode in new[] { BlockMode.Cbc, BlockMode.Ctr })
        {
            Assert.ThrowsAny<ArgumentException>(() => mode.Encrypt(engine, new byte[iv], new byte[input], new byte[output]));
            Assert.ThrowsAny<ArgumentException>(() => mode.Decrypt(engine, new byte[iv], new byte[input], new byte[output]));
        }
    }

    [Theory]
    [MemberData(nameof(Aegis))]
    public void Aegis_cannot_seal_a_file(string name) =>
        Assert.Throws<ArgumentException>(() => new SealedFormat(new FileCipher { Algorithm = TunedCases.Algorithm(name) }));

    private static Subject Tuned(string name) => new($"{name}/{ProviderNames.Tuned}");

    private static void AssertModeMatches(Random random, BlockMode mode, byte[] key, byte[] iv, int blocks)
    {
        using var tuned = (BlockEngine)Tuned("aes").Provider.CreateEngine(key);
        using BlockEngine reference = AesCryptoService.Definition.Engine<BlockEngine>(ProviderNames.BouncyCastle, key);
        byte[] expected = new byte[blocks * BlockSize];
        var plaintext = new GuardedBuffer(random, expected.Length);
        var ciphertext = new GuardedBuffer(random, expected.Length);
        var decrypted = new GuardedBuffer(random, expected.Length);
        iv = mode.UsesIv ? iv : [];
        mode.Encrypt(reference, iv, plaintext.Span, expected);

        mode.Encrypt(tuned, iv, plaintext.Span, ciphertext.Span);
        mode.Decrypt(tuned, iv, ciphertext.Span, decrypted.Span);

        plaintext.AssertUnchanged();
        ciphertext.AssertHolds(expected);
        decrypted.AssertHolds(plaintext.Span);
    }

    private static void AssertMessageMatches(string name, Random random, int length, int dataLength)
    {
        Subject subject = Tuned(name);
        var peer = new Subject(name == "aes-gcm" ? $"{name}/{ProviderNames.BouncyCastle}" : $"{name}/libsodium");
        byte[] key = random.Key(subject.Algorithm);
        byte[] nonce = random.Bytes(subject.Algorithm.IvSize);
        using var tuned = (AuthenticatedEngine)subject.Provider.CreateEngine(key);
        using var reference = (AuthenticatedEngine)peer.Provider.CreateEngine(key);
        byte[] expected = new byte[length + subject.Algorithm.TagSize];
        var data = new GuardedBuffer(random, dataLength);
        var plaintext = new GuardedBuffer(random, length);
        var message = new GuardedBuffer(random, expected.Length);
        var decrypted = new GuardedBuffer(random, length);
        reference.Encrypt(nonce, data.Span, plaintext.Span, expected);

        tuned.Encrypt(nonce, data.Span, plaintext.Span, message.Span);

        Assert.True(tuned.TryDecrypt(nonce, data.Span, message.Span, decrypted.Span));
        plaintext.AssertUnchanged();
        message.AssertHolds(expected);
        decrypted.AssertHolds(plaintext.Span);
    }
}
