using System.Numerics;
using System.Runtime.Intrinsics;
using CipherBench.Providers.Tuned;

namespace CipherBench.Tests.Tuned;

public unsafe class DesCircuitTests
{
    private static readonly RoundShare[] Circuits =
    [
        DesCircuits.S1, DesCircuits.S2, DesCircuits.S3, DesCircuits.S4,
        DesCircuits.S5, DesCircuits.S6, DesCircuits.S7, DesCircuits.S8,
    ];

    private delegate void RoundShare(Vector<uint>* source, uint* subkey, Vector<uint>* target);

    /// <summary>Each box of FIPS 46-3 row by row, and the bits of a half block, from 1, to which P sends its outputs.</summary>
    [Theory]
    [InlineData(1, "E4D12FB83A6C5907 0F74E2D1A6CB9538 41E8D62BFC973A50 FC8249175B3EA06D", new[] { 9, 17, 23, 31 })]
    [InlineData(2, "F18E6B34972DC05A 3D47F28EC01A69B5 0E7BA4D158C6932F D8A13F42B67C05E9", new[] { 13, 28, 2, 18 })]
    [InlineData(3, "A09E63F51DC7B428 D709346A285ECBF1 D6498F30B12C5AE7 1AD069874FE3B52C", new[] { 24, 16, 30, 6 })]
    [InlineData(4, "7DE3069A1285BC4F D8B56F03472C1AE9 A690CB7DF13E5284 3F06A1D8945BC72E", new[] { 26, 20, 10, 1 })]
    [InlineData(5, "2C417AB6853FD0E9 EB2C47D150FA3986 421BAD78F9C5630E B8C71E2D6F09A453", new[] { 8, 14, 25, 3 })]
    [InlineData(6, "C1AF92680D34E75B AF427C9561DE0B38 9EF528C3704A1DB6 432C95FABE17608D", new[] { 4, 29, 11, 19 })]
    [InlineData(7, "4B2EF08D3C975A61 D0B7491AE35C2F86 14BDC37EAF680592 6BD814A7950FE23C", new[] { 32, 12, 22, 7 })]
    [InlineData(8, "D2846FB1A93E50C7 1FD8A374C56B0E92 7B419CE206ADF358 21E74A8DFC90356B", new[] { 5, 27, 15, 21 })]
    public void A_circuit_is_its_box_on_all_64_inputs(int box, string rows, int[] outputBits)
    {
        var random = new Random(box);
        for (int input = 0; input < 64; input++)
        {
            char entry = rows.Split(' ')[(2 * (input / 32)) + (input % 2)][input / 2 % 16];
            int output = Convert.ToInt32($"{entry}", 16);
            var expected = new Vector<uint>[32];
            for (int bit = 0; bit < outputBits.Length; bit++)
            {
                expected[outputBits[bit] - 1] = new Vector<uint>(Mask(output, 3 - bit));
            }

            Assert.Equal(expected, Evaluate(box - 1, input, subkeyBits: random.Next(64)));
        }
    }

    [Fact]
    public void The_round_of_three_input_gates_agrees_with_the_circuits_on_all_64_inputs()
    {
        Assert.SkipUnless(VectorPath.Bits == 512, "Only the 512-bit path has three-input gates.");
        var random = new Random(9);
        for (int input = 0; input < 64; input++)
        {
            uint[] expected = new uint[32];
            for (int box = 0; box < Circuits.Length; box++)
            {
                expected = [.. expected.Zip(Evaluate(box, input, subkeyBits: 0), (sum, plane) => sum ^ plane[0])];
            }

            Assert.Equal(expected, EvaluateRound(input, random));
        }
    }

    /// <summary>Returns what a round XORs into a half. Its source is random, and its subkey gives every box the input.</summary>
    private static uint[] EvaluateRound(int input, Random random)
    {
        int half = (int)random.NextInt64();
        Vector512<uint>* source = stackalloc Vector512<uint>[64];
        uint* subkey = stackalloc uint[48];
        for (int index = 0; index < 48; index++)
        {
            int bit = ((4 * (index / 6)) + (index % 6) + 31) % 32;
            source[PlaneOf(bit)] = Vector512.Create(Mask(half, bit));
            subkey[index] = Mask(half, bit) ^ Mask(input, 5 - (index % 6));
        }

        Vector512<uint> before = Vector512.Create((uint)random.Next());
        Vector512<uint>[] planes = [.. Enumerable.Repeat(before, 64)];
        fixed (Vector512<uint>* target = planes)
        {
            DesCircuits.Round(source, subkey, target);
        }

        return [.. Enumerable.Range(0, 32).Select(bit => (planes[PlaneOf(bit)] ^ before)[0])];
    }

    /// <summary>The bit of a block, from 0, that IP sends to a bit of the right half.</summary>
    private static int PlaneOf(int bit) => 56 - (8 * (bit % 8)) + (2 * (bit / 8));

    private static uint Mask(int value, int bit) => ((value >> bit) & 1) == 0 ? 0 : uint.MaxValue;

    private static Vector<uint>[] Evaluate(int box, int input, int subkeyBits)
    {
        Vector<uint>* source = stackalloc Vector<uint>[32];
        uint* subkey = stackalloc uint[48];
        for (int bit = 0; bit < 6; bit++)
        {
            source[((4 * box) + bit + 31) % 32] = new Vector<uint>(Mask(input ^ subkeyBits, 5 - bit));
            subkey[(6 * box) + bit] = Mask(subkeyBits, 5 - bit);
        }

        var planes = new Vector<uint>[32];
        fixed (Vector<uint>* target = planes)
        {
            Circuits[box](source, subkey, target);
        }

        return planes;
    }
}
