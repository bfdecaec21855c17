using CipherBench.Cli.Inputs;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Tool.Tests.Inputs;

public class SizeSampleTests
{
    [Theory]
    [InlineData(1)]
    [InlineData(49)]
    [InlineData(999)]
    public void Neither_a_few_large_files_nor_a_few_small_ones_get_lost(int videos)
    {
        long[] sizes = [.. Enumerable.Repeat(200L, 1000 - videos), .. Enumerable.Repeat(50 * ByteSize.MB, videos)];

        Assert.Equal([(200, 1000 - videos), (50 * ByteSize.MB, videos)], Choose(sizes, most: 10));
    }

    [Fact]
    public void Scaled_up_a_sample_has_all_of_the_files_and_about_all_of_the_bytes()
    {
        var random = new Random(5);
        for (int trial = 0; trial < 200; trial++)
        {
            // Most files are small and most bytes are in a few, as in real folders.
            long[] sizes =
                [.. Enumerable.Range(0, 500).Select(_ => (long)Math.Pow(2, 30 * Math.Pow(random.NextDouble(), 2)) - 1)];

            (long Bytes, int StandsFor)[] sample = Choose(sizes, most: 8);

            Assert.Equal((8, 500), (sample.Length, sample.Sum(pick => pick.StandsFor)));
            Assert.InRange((double)sample.Sum(pick => pick.Bytes * pick.StandsFor) / sizes.Sum(), 0.8, 1.2);
        }
    }

    [Fact]
    public void Files_of_one_size_need_one_to_stand_for_them() => Assert.Equal([(0, 3)], Choose([0, 0, 0], most: 2));

    private static (long Bytes, int StandsFor)[] Choose(long[] sizes, int most) =>
    [
        .. SizeSample.Choose([.. sizes.Select(size => new FoundFile("", "", size))], most)
            .Select(pick => (pick.File.Bytes, pick.StandsFor))
            .Order(),
    ];
}
