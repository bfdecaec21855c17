using System.Reflection;
using CipherBench.Engines;
using Org.BouncyCastle.Crypto.Engines;
using Org.BouncyCastle.Crypto.Parameters;

namespace CipherBench.Tests.Tuned;

public class StreamKernelTests
{
    private const int BlockSize = 64;
    private const int LongestBatch = 32 * BlockSize;
    private const ulong Carry = 1UL << 32;

    [Theory]
    [MemberData(nameof(TunedCases.StreamCiphers), MemberType = typeof(TunedCases))]
    public void Every_length_up_to_two_batches_matches_Bouncy_Castle(string name)
    {
        var random = new Random(1);
        for (int length = 1; length <= (2 * LongestBatch) + 100; length++)
        {
            AssertMatches(name, random, 0, length, [0..length]);
        }
    }

    [Theory]
    [MemberData(nameof(TunedCases.StreamCiphers), MemberType = typeof(TunedCases))]
    public void Random_chunks_from_random_positions_match_Bouncy_Castle(string name)
    {
        var random = new Random(2);
        for (int trial = 0; trial < 200; trial++)
        {
            int length = random.Next(1, 40_000);
            long block = name == "chacha20" ? random.Next() : random.NextInt64();
            AssertMatches(name, random, (ulong)block, length, [.. random.Chunks(length, BlockSize)]);
        }
    }

    [Theory]
    [InlineData("salsa20", Carry)]
    [InlineData("salsa20", 1UL << 63)]
    [InlineData("chacha20-original", Carry)]
    [InlineData("chacha20-original", 1UL << 63)]
    public void The_counter_carries_in_every_lane(string name, ulong boundary)
    {
        var random = new Random(3);
        for (uint blocksBefore = 0; blocksBefore <= 65; blocksBefore++)
        {
            AssertMatches(name, random, boundary - blocksBefore, 5001, [0..5001]);
            AssertMatches(name, random, boundary - blocksBefore, 5001, [0..512, 512..5001]);
        }
    }

    [Fact]
    public void A_32_bit_counter_stops_at_its_end_and_never_wraps()
    {
        var random = new Random(4);
        for (int blocks = 1; blocks <= 65; blocks++)
        {
            AssertMatches("chacha20", random, Carry - 1 - (ulong)blocks, blocks * BlockSize, [0..(blocks * BlockSize)]);
        }

        using StreamEngine engine = TunedCases.Algorithm("chacha20").Engine<StreamEngine>(ProviderNames.Tuned, new byte[32]);
        engine.Start(new byte[12]);
        Assert.Throws<ArgumentOutOfRangeException>(() => engine.Seek(Carry));
        engine.Seek(Carry - 1);
        engine.Transform(new byte[BlockSize], new byte[BlockSize]);
        Assert.Throws<InvalidOperationException>(() => engine.Transform(new byte[1], new byte[1]));
    }

    [Theory]
    [MemberData(nameof(TunedCases.StreamCiphers), MemberType = typeof(TunedCases))]
    public void Wrong_lengths_are_refused(string name)
    {
        CipherAlgorithm algorithm = TunedCases.Algorithm(name);
        using StreamEngine engine = algorithm.Engine<StreamEngine>(ProviderNames.Tuned, new byte[32]);

        Assert.ThrowsAny<ArgumentException>(() => engine.Start(new byte[algorithm.IvSize + 4]));
        Assert.ThrowsAny<ArgumentException>(() => engine.Transform(new byte[BlockSize], new byte[BlockSize - 1]));
    }

    private static void AssertMatches(string name, Random random, ulong block, int length, Range[] chunks)
    {
        CipherAlgorithm algorithm = TunedCases.Algorithm(name);
        byte[] key = random.Key(algorithm), nonce = random.Bytes(algorithm.IvSize), expected = new byte[length];
        GuardedBuffer input = new(random, length), output = new(random, length);
        BouncyCastleAt(name, key, nonce, block).ProcessBytes(input.Span, expected);

        // An earlier message must leave nothing behind.
        using StreamEngine tuned = algorithm.Engine<StreamEngine>(ProviderNames.Tuned, key);
        Assert.True(tuned.CanSeek);
        tuned.Start(random.Bytes(nonce.Length));
        tuned.Transform(new byte[100], new byte[100]);
        tuned.Start(nonce);
        if (block > 0)
        {
            tuned.Seek(block);
        }

        foreach (Range chunk in chunks)
        {
            tuned.Transform(input.Span[chunk], output.Span[chunk]);
        }

        input.AssertUnchanged();
        output.AssertHolds(expected);
    }

    /// <summary>Bouncy Castle can't seek, so this writes the counter into its state.</summary>
    private static Salsa20Engine BouncyCastleAt(string name, byte[] key, byte[] nonce, ulong block)
    {
        (Salsa20Engine engine, int counterWord) = name switch
        {
            "salsa20" => (new Salsa20Engine(), 8),
            "chacha20" => (new ChaCha7539Engine(), 12),
            _ => (new ChaChaEngine(), 12),
        };
        engine.Init(true, new ParametersWithIV(new KeyParameter(key), nonce));

        FieldInfo field = typeof(Salsa20Engine).GetField("engineState", BindingFlags.Instance | BindingFlags.NonPublic)!;
        uint[] state = (uint[])field.GetValue(engine)!;
        state[counterWord] += (uint)block;
        state[counterWord + 1] += (uint)(block >> 32);
        return engine;
    }
}
