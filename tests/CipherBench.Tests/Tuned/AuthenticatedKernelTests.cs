using CipherBench.Engines;

namespace CipherBench.Tests.Tuned;

public class AuthenticatedKernelTests
{
    private const int TagSize = AuthenticatedEngine.TagSize;

    private static readonly CipherAlgorithm Algorithm = ChaCha20Poly1305CryptoService.Definition;

    [Fact]
    public void Every_length_up_to_two_batches_matches_Bouncy_Castle()
    {
        var random = new Random(1);
        for (int length = 0; length <= 4200; length++)
        {
            AssertMatches(ProviderNames.BouncyCastle, random, length, dataLength: length % 35);
        }
    }

    [Theory]
    [InlineData(ProviderNames.BouncyCastle)]
    [InlineData(ProviderNames.DotNet)]
    public void Random_lengths_of_message_and_associated_data_match(string provider)
    {
        string? reason = Algorithm.FindProvider(provider)!.UnavailableReason;
        Assert.SkipWhen(reason is not null, reason ?? "");
        var random = new Random(2);
        for (int trial = 0; trial < 300; trial++)
        {
            AssertMatches(provider, random, random.Next(2 << random.Next(17)), random.Next(2 << random.Next(12)));
        }
    }

    [Theory]
    [InlineData(700)]
    [InlineData(2500)]
    [InlineData(13_500)]
    public void A_change_to_any_byte_is_refused_before_any_plaintext_is_written(int length)
    {
        var random = new Random(3);
        using AuthenticatedEngine tuned = Algorithm.Engine<AuthenticatedEngine>(ProviderNames.Tuned, random.Bytes(32));
        byte[] nonce = random.Bytes(12), data = random.Bytes(150), message = new byte[length + TagSize];
        tuned.Encrypt(nonce, data, random.Bytes(length), message);
        var output = new GuardedBuffer(random, length);

        foreach (byte[] part in new[] { nonce, data, message })
        {
            for (int index = 0; index < part.Length; index++)
            {
                part[index] ^= (byte)(1 << (index % 8));
                Assert.False(tuned.TryDecrypt(nonce, data, message, output.Span));
                part[index] ^= (byte)(1 << (index % 8));
            }
        }

        output.AssertUnchanged();
        Assert.True(tuned.TryDecrypt(nonce, data, message, output.Span));
    }

    [Theory]
    [InlineData(8, 10, 10 + TagSize)]
    [InlineData(12, 10, 9 + TagSize)]
    [InlineData(12, 10, 11 + TagSize)]
    [InlineData(12, 0, TagSize - 1)]
    public void Wrong_lengths_are_refused(int nonce, int plaintext, int message)
    {
        using AuthenticatedEngine tuned = Algorithm.Engine<AuthenticatedEngine>(ProviderNames.Tuned, new byte[32]);

        Assert.ThrowsAny<ArgumentException>(() => tuned.Encrypt(new byte[nonce], [], new byte[plaintext], new byte[message]));
        Assert.ThrowsAny<ArgumentException>(() => tuned.TryDecrypt(new byte[nonce], [], new byte[message], new byte[plaintext]));
    }

    private static void AssertMatches(string provider, Random random, int length, int dataLength)
    {
        byte[] key = random.Bytes(32), nonce = random.Bytes(12), data = random.Bytes(dataLength);
        byte[] expected = new byte[length + TagSize];
        using AuthenticatedEngine reference = Algorithm.Engine<AuthenticatedEngine>(provider, key);
        using AuthenticatedEngine tuned = Algorithm.Engine<AuthenticatedEngine>(ProviderNames.Tuned, key);
        GuardedBuffer plaintext = new(random, length), message = new(random, expected.Length), decrypted = new(random, length);
        reference.Encrypt(nonce, data, plaintext.Span, expected);

        tuned.Encrypt(nonce, data, plaintext.Span, message.Span);

        Assert.True(tuned.TryDecrypt(nonce, data, message.Span, decrypted.Span));
        plaintext.AssertUnchanged();
        message.AssertHolds(expected);
        decrypted.AssertHolds(plaintext.Span);
    }
}
