using System.Security.Cryptography;
using CipherBench.Files;
using CipherBench.Tests.Files;

namespace CipherBench.Tests.Ring;

public sealed class KeyRingTests
{
    private static readonly CipherAlgorithm Gcm = AesGcmCryptoService.Definition;
    private static readonly byte[] Plaintext = Bytes(200);
    private static readonly byte[] Context = Bytes(9);
    private static readonly byte[] OldKey = Bytes(32, seed: 1);
    private static readonly RingKey Old = new(1, Gcm, OldKey);
    private static readonly RingKey Adopted = new(1, Gcm, OldKey) { OpensPlainMessages = true };
    private static readonly RingKey New = new(2, XChaCha20Poly1305CryptoService.Definition, Bytes(32, seed: 2));

    public static TheoryData<string> Authenticated { get; } =
    [
        .. CipherCatalog.BuiltIn.Algorithms.Where(algorithm => algorithm.IsAuthenticated).Select(algorithm => algorithm.Name),
        "aes-cbc-hmac-sha256",
        "chacha20-hmac-sha512",
    ];

    [Theory]
    [MemberData(nameof(Authenticated))]
    public void Messages_of_any_cipher_outlive_a_rotation_and_are_refused_after_any_change(string cipher)
    {
        CipherAlgorithm algorithm = CipherCatalog.BuiltIn[cipher];
        byte[] key = algorithm.GenerateKey();
        var first = new RingKey(7, algorithm, key) { OpensPlainMessages = true };
        using CryptoService service = algorithm.CreateService(key);
        using var before = new KeyRing(first);
        using var after = new KeyRing(New, first);
        byte[] message = before.EncryptWithAssociatedData(Plaintext.AsSpan(0, 20), Context);

        Assert.Equal(before.GetCiphertextLength(20), message.Length);
        AssertOpens(after, message, Plaintext[..20]);
        AssertOpens(after, service.EncryptWithAssociatedData(Plaintext, Context), Plaintext);
        Assert.False(before.NeedsReencryption(message));
        Assert.True(after.NeedsReencryption(message));
        Assert.Throws<CryptographicException>(() => after.Decrypt(message));
        AssertDamaged(after, [.. message, 0]);
        for (int at = 0; at < message.Length; at++)
        {
            byte[] changed = [.. message];
            changed[at] ^= (byte)(1 << (at % 8));
            AssertDamaged(after, changed);
            AssertDamaged(after, message[..at]);
        }
    }

    [Fact]
    public void An_unknown_id_is_told_apart_from_a_wrong_key()
    {
        using var writer = new KeyRing(New);
        using var lacking = new KeyRing(Old);
        using var adopting = new KeyRing(Adopted);
        using var mistaken = new KeyRing(new RingKey(2, Gcm, OldKey));
        byte[] message = writer.EncryptWithAssociatedData(Plaintext, Context);

        Assert.Equal(2u, Assert.Throws<UnknownKeyException>(() => lacking.Decrypt(message)).KeyId);
        Assert.Throws<UnknownKeyException>(() => adopting.DecryptWithAssociatedData(message, Context, new byte[200]));
        Assert.False(lacking.TryDecryptWithAssociatedData(message, Context, out _));
        AssertDamaged(mistaken, message);
    }

    [Fact]
    public void A_header_cannot_be_swapped_removed_or_added_even_under_one_key()
    {
        using var first = new KeyRing(Adopted);
        using var both = new KeyRing(new RingKey(3, Gcm, OldKey), Adopted);
        using CryptoService service = Gcm.CreateService(OldKey);
        byte[] message = first.EncryptWithAssociatedData(Plaintext, Context);

        AssertDamaged(both, [.. both.Encrypt([])[..8], .. message[8..]]);
        AssertDamaged(both, message[8..]);
        AssertDamaged(both, [.. message[..8], .. service.EncryptWithAssociatedData(Plaintext, Context)]);
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    [InlineData(99)]
    public void A_plain_message_opens_even_if_its_nonce_looks_like_a_header(uint id)
    {
        using var lookalike = new KeyRing(new RingKey(id, Gcm, OldKey));
        byte[] nonce = lookalike.Encrypt([])[..12];
        using CryptoService service = Gcm.CreateService(OldKey, new() { DangerousFixedIv = nonce });
        using var ring = new KeyRing(New, Adopted);

        AssertOpens(ring, [.. nonce, .. service.EncryptWithAssociatedData(Plaintext, Context)], Plaintext);
    }

    [Fact]
    public void Plain_messages_open_only_on_request_and_need_encrypting_again()
    {
        using CryptoService service = Gcm.CreateService(OldKey);
        using var adopting = new KeyRing(Adopted);
        using var strict = new KeyRing(Old);
        byte[] message = service.EncryptWithAssociatedData(Plaintext, Context);

        Assert.Equal(Plaintext, adopting.Decrypt(service.Encrypt(Plaintext)));
        Assert.True(adopting.NeedsReencryption(message));
        Assert.Throws<ArgumentException>(() => adopting.DecryptWithAssociatedData(message, Context, new byte[199]));
        AssertDamaged(strict, message);
        message[0] = 1;
        message[^1] ^= 1;
        AssertDamaged(adopting, message);
    }

    [Fact]
    public void Misuse_is_refused()
    {
        using var ring = new KeyRing(Old);
        byte[] buffer = new byte[500];

        Assert.Throws<ArgumentException>(() => new KeyRing(Old, New, Adopted));
        Assert.Throws<ArgumentException>(() => new KeyRing(New, new RingKey(1, AesCryptoService.Definition, OldKey)));
        Assert.Throws<ArgumentException>(() => new KeyRing(New, new RingKey(1, Gcm, Bytes(5))));
        Assert.Throws<ArgumentException>(() => new KeyRing(new RingKey(1, Gcm, OldKey) { Provider = "none" }));
        Assert.Throws<ArgumentException>(() => ring.EncryptWithAssociatedData(Plaintext, [], new byte[235]));
        Assert.Throws<ArgumentException>(() => ring.EncryptWithAssociatedData(buffer.AsSpan(0, 8), [], buffer));
        Assert.Throws<ArgumentException>(() => ring.EncryptWithAssociatedData([], buffer.AsSpan(0, 8), buffer));
    }

    [Fact]
    public void The_span_forms_allocate_nothing()
    {
        using var ring = new KeyRing(Adopted, New);
        byte[] message = new byte[ring.GetCiphertextLength(Plaintext.Length)];
        byte[] opened = new byte[Plaintext.Length];
        long least = long.MaxValue;
        for (int round = 0; round < 5; round++)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            ring.EncryptWithAssociatedData(Plaintext, Context, message);
            ring.DecryptWithAssociatedData(message, Context, opened);
            least = Math.Min(least, GC.GetAllocatedBytesForCurrentThread() - before);
        }

        Assert.Equal(0, least);
        Assert.Equal(Plaintext, opened);
    }

    [Fact]
    public async Task Disposal_among_many_callers_gives_each_a_good_message_or_an_exception()
    {
        using var reader = new KeyRing(Old);
        using var ring = new KeyRing(Old);
        int calls = 0;
        void CallUntilDisposed()
        {
            while (true)
            {
                AssertOpens(reader, ring.EncryptWithAssociatedData(Plaintext, Context), Plaintext);
                if (Interlocked.Increment(ref calls) == 200)
                {
                    ring.Dispose();
                }
            }
        }

        await Task.WhenAll(Enumerable.Range(0, 4).Select(_ =>
            Assert.ThrowsAsync<ObjectDisposedException>(
                () => Task.Run(CallUntilDisposed, TestContext.Current.CancellationToken))));

        Assert.Throws<ObjectDisposedException>(() => ring.Decrypt([]));
        Assert.Throws<ObjectDisposedException>(() => FileSecret.FromKeyRing(ring));
    }

    [Fact]
    public void It_opens_files_sealed_under_any_of_its_keys_and_seals_under_the_primary()
    {
        var format = new SealedFormat();
        using FileSecret oldSecret = FileSecret.FromKey(OldKey);
        using FileSecret newSecret = FileSecret.FromKey(Bytes(32, seed: 2));
        using FileSecret stranger = FileSecret.FromKey(Bytes(32, seed: 3));
        var ring = new KeyRing(New, Old);
        using FileSecret secret = FileSecret.FromKeyRing(ring);
        ring.Dispose();

        Assert.Equal(Plaintext, format.Decrypt(format.Encrypt(Plaintext, oldSecret), secret));
        Assert.Equal(Plaintext, format.Decrypt(format.Encrypt(Plaintext, secret), newSecret));
        Assert.Throws<CryptographicException>(() => format.Decrypt(format.Encrypt(Plaintext, stranger), secret));
        Assert.Throws<ArgumentException>(() => new RawFormat(new FileCipher()).Encrypt(Plaintext, secret));
    }

    private static void AssertOpens(KeyRing ring, byte[] message, byte[] expected)
    {
        byte[] exact = new byte[expected.Length];
        Assert.Equal(expected, ring.DecryptWithAssociatedData(message, Context));
        Assert.Equal(expected.Length, ring.DecryptWithAssociatedData(message, Context, exact));
        Assert.Equal(expected, exact);
    }

    // The exception's type is matched exactly, so damage that is reported as an unknown key fails here.
    private static void AssertDamaged(KeyRing ring, byte[] message)
    {
        byte[] destination = Bytes(message.Length);
        Assert.Throws<CryptographicException>(() => ring.DecryptWithAssociatedData(message, Context));
        Assert.False(ring.TryDecryptWithAssociatedData(message, Context, destination, out int written));
        Assert.Equal(0, written);
        Assert.False(destination.AsSpan().ContainsAnyExcept((byte)0));
    }
}
