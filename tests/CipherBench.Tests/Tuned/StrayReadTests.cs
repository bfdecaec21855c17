using CipherBench.Engines;
using CipherBench.Providers.Tuned;
using CipherBench.Tests.Contract;

namespace CipherBench.Tests.Tuned;

/// <summary>A read outside a buffer changes no result and no guard byte, so these buffers lie against a fence.</summary>
public class StrayReadTests
{
    // Every short length, then steps that meet each kind of remainder after the widest batches.
    private static readonly int[] Lengths =
    [
        .. Enumerable.Range(0, 600),
        .. Enumerable.Range(0, 120).Select(step => 600 + (37 * step)),
        .. Enumerable.Range(0, 30).Select(step => Poly1305.ShortestRunOfGroups + (37 * step)),
        4096,
    ];

    [Theory]
    [MemberData(nameof(TunedEngineTests.Ciphers), MemberType = typeof(TunedEngineTests))]
    public void Nothing_is_read_before_a_buffer(string name) => AssertRoundTrips(name, atEnd: false);

    [Theory]
    [MemberData(nameof(TunedEngineTests.Ciphers), MemberType = typeof(TunedEngineTests))]
    public void Nothing_is_read_after_a_buffer(string name) => AssertRoundTrips(name, atEnd: true);

    private static void AssertRoundTrips(string name, bool atEnd)
    {
        var random = new Random(1);
        var subject = new Subject($"{name}/{ProviderNames.Tuned}");
        CipherAlgorithm algorithm = subject.Algorithm;
        using CipherEngine engine = subject.Provider.CreateEngine(random.Key(algorithm));
        using var ivs = new FencedMemory(random, atEnd);
        using var plaintexts = new FencedMemory(random, atEnd);
        using var messages = new FencedMemory(random, atEnd);
        using var results = new FencedMemory(random, atEnd);
        Span<byte> iv = ivs.Take(algorithm.IvSize);

        int unit = engine is BlockEngine ? algorithm.BlockSize : 1;
        foreach (int length in Lengths.Select(length => length - (length % unit)).Distinct())
        {
            Span<byte> plaintext = plaintexts.Take(length);
            Span<byte> message = messages.Take(length + algorithm.TagSize);
            Span<byte> result = results.Take(length);
            switch (engine)
            {
                case AuthenticatedEngine authenticated:
                    authenticated.Encrypt(iv, associatedData: plaintext, plaintext, message);
                    Assert.True(authenticated.TryDecrypt(iv, associatedData: plaintext, message, result));
                    break;
                case StreamEngine stream:
                    stream.Start(iv);
                    stream.Transform(plaintext, message);
                    stream.Start(iv);
                    stream.Transform(message, result);
                    break;
                case BlockEngine block when length > 0:
                    foreach (BlockMode mode in new[] { BlockMode.Cbc, BlockMode.Ctr })
                    {
                        mode.Encrypt(block, iv, plaintext, message);
                        mode.Decrypt(block, iv, message, result);
                        Assert.True(plaintext.SequenceEqual(result));
                    }

                    block.EncryptBlocks(plaintext, message);
                    block.DecryptBlocks(message, result);
                    break;
            }

            Assert.True(plaintext.SequenceEqual(result));
        }
    }
}
