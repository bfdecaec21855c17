using System.Numerics;
using System.Runtime.InteropServices;
using CipherBench.Providers.Tuned;

namespace CipherBench.Tests.Tuned;

/// <summary>Holds the limb arithmetic against the definition, worked out in big integers.</summary>
public class Poly1305Tests
{
    private const int Block = Poly1305.BlockSize;
    private const int Wide = Poly1305.Shortest512BitRun;
    private const int Groups = Poly1305.ShortestRunOfGroups;

    private static readonly BigInteger Prime = (BigInteger.One << 130) - 5;
    private static readonly BigInteger EndBit = BigInteger.One << 128;
    private static readonly BigInteger Clamp = Number(Convert.FromHexString("FFFFFF0FFCFFFF0FFCFFFF0FFCFFFF0F"));

    [Fact]
    public void Every_length_past_the_start_of_pairs_matches_the_definition()
    {
        var random = new Random(1);
        for (int length = 0; length <= 900; length++)
        {
            AssertMatches(random.Bytes(32), random.Bytes(length));
        }
    }

    [Fact]
    public void Every_length_around_the_start_of_512_bit_vectors_matches_the_definition()
    {
        var random = new Random(6);
        for (int length = Wide - 17; length <= Wide + 273; length++)
        {
            AssertMatches(random.Bytes(32), random.Bytes(length));
            AssertMatches(Ones(32), Ones(length));
        }
    }

    [Fact]
    public void Lengths_around_the_start_of_groups_leave_every_kind_of_remainder()
    {
        var random = new Random(4);
        for (int length = Groups - 17; length <= Groups + 1100; length += length < Groups + 17 ? 1 : 15)
        {
            AssertMatches(random.Bytes(32), random.Bytes(length));
        }
    }

    [Fact]
    public void The_largest_words_overflow_no_sum_of_a_group()
    {
        var random = new Random(5);
        AssertMatches(Ones(32), Ones(Groups), Ones(2 * Groups));
        for (int trial = 0; trial < 50; trial++)
        {
            byte[] r = trial < 10 ? Bytes(trial) : random.Bytes(Block);
            AssertMatches([.. r, .. Ones(Block)], Ones(Groups));
        }
    }

    [Fact]
    public void The_sum_carries_over_between_runs_of_every_kind()
    {
        int[] lengths = [0, 1, 16, 127, 128, 200, 512, 600, 4099, Groups, Groups + 700];
        var random = new Random(2);
        foreach ((int first, int second) in lengths.SelectMany(_ => lengths, (first, second) => (first, second)))
        {
            AssertMatches(random.Bytes(32), random.Bytes(first), random.Bytes(second), random.Bytes(Block));
        }
    }

    [Fact]
    public void The_largest_key_and_blocks_overflow_no_limb()
    {
        for (int blocks = 1; blocks <= 80; blocks++)
        {
            AssertMatches(Ones(32), Ones(blocks * Block), Ones(blocks * Block));
        }
    }

    [Fact]
    public void Long_runs_of_ones_and_zeros_carry_through_every_limb()
    {
        var random = new Random(3);
        byte[] Runs(int length) => [.. random.Bytes(length).Select(draw => (byte)(draw < 200 ? 0xFF : draw < 250 ? 0 : draw))];
        for (int trial = 0; trial < 500; trial++)
        {
            byte[] r = trial % 2 == 0 ? Runs(Block) : Bytes(1 + random.Next(4));
            AssertMatches([.. r, .. Runs(Block)], Runs(Block * random.Next(1, 50)));
        }
    }

    /// <summary>The last block is solved for, so that the sum ends at a chosen place, which random data never finds.</summary>
    [Theory]
    [InlineData(4)]
    [InlineData(8)]
    [InlineData(13)]
    [InlineData(36)]
    [InlineData(40)]
    [InlineData(Wide / Block)]
    [InlineData(Groups / Block)]
    public void Sums_at_the_edge_of_the_field_are_fully_reduced(int blocks)
    {
        var random = new Random(blocks);
        BigInteger[] edges = [Prime, 1L << 26, 1L << 52, BigInteger.One << 78, BigInteger.One << 104, EndBit, 2 * EndBit];
        foreach (BigInteger target in edges.SelectMany(edge => Enumerable.Range(-6, 13).Select(step => (edge + step) % Prime)))
        {
            byte[] key = [.. random.Bytes(Block), .. target.IsEven ? Ones(Block) : new byte[Block]], head;
            BigInteger wanted = target * BigInteger.ModPow(R(key), Prime - 2, Prime), last;
            do
            {
                head = random.Bytes((blocks - 1) * Block);
                last = ((wanted + Prime - Sum(key, head)) % Prime) - EndBit;
            }
            while (last < 0 || last >= EndBit);

            byte[] message = [.. head, .. Bytes(last)];
            Assert.Equal(target, Sum(key, message));
            AssertMatches(key, message);
        }
    }

    [Fact]
    public void Finishing_wipes_the_key_and_the_sum()
    {
        var poly1305 = new Poly1305(Ones(32));
        Span<byte> state = MemoryMarshal.AsBytes(new Span<Poly1305>(ref poly1305));
        poly1305.AppendPadded(Ones(Block));
        Assert.True(state.ContainsAnyExcept((byte)0));

        poly1305.Finish(new byte[Block]);

        Assert.False(state.ContainsAnyExcept((byte)0));
    }

    private static void AssertMatches(byte[] key, params byte[][] parts)
    {
        var poly1305 = new Poly1305(key);
        foreach (byte[] part in parts)
        {
            poly1305.AppendPadded(part);
        }

        byte[] tag = new byte[Block];
        poly1305.Finish(tag);
        Assert.Equal(Bytes(Sum(key, parts) + Number(key[Block..])), tag);
    }

    private static BigInteger Sum(byte[] key, params byte[][] parts) => parts
        .SelectMany(part => part.Chunk(Block))
        .Aggregate(BigInteger.Zero, (sum, block) => (sum + Number(block) + EndBit) * R(key) % Prime);

    private static BigInteger R(byte[] key) => Number(key[..Block]) & Clamp;

    private static BigInteger Number(byte[] bytes) => new(bytes, isUnsigned: true);

    private static byte[] Bytes(BigInteger number) => ((number % EndBit) + EndBit).ToByteArray()[..Block];

    private static byte[] Ones(int length) => [.. Enumerable.Repeat((byte)0xFF, length)];
}
