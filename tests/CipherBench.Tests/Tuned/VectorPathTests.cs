using System.Globalization;
using System.Runtime.Intrinsics.X86;
using CipherBench.Providers.Tuned;
using CipherBench.Providers.Tuned.Lanes;

namespace CipherBench.Tests.Tuned;

public class VectorPathTests
{
    private const string Variable = "CIPHERBENCH_EXPECT_VECTOR_BITS";

    /// <summary>The runtime ignores a switch that it doesn't know, which would leave a path untested unnoticed.</summary>
    [Fact]
    public void The_path_that_the_environment_names_is_the_one_that_runs()
    {
        string? expected = Environment.GetEnvironmentVariable(Variable);
        Assert.SkipWhen(string.IsNullOrEmpty(expected), $"Set {Variable} to 512, 256, 128 or 0 to check the path.");

        int bits = int.Parse(expected!, CultureInfo.InvariantCulture);
        Assert.Equal(bits, VectorPath.Bits);
        Assert.Equal(bits > 0, BitSlicedTripleDes.WorthwhileLength(4096) > 0);
        Assert.Equal(bits >= 256, ShuffledTwofish.WorthwhileLength(4096) > 0);
        Assert.Equal(bits > 0 && Sse2.IsSupported, VectorLimbs.IsSupported);
        Assert.Equal(bits == 512 ? 2048 : 512, TunedStreamEngine<ChaCha20Kernel>.LongestBatch);
        Assert.Equal(bits == 512, WideBlowfish.WorthwhileLength(4096) > 0);
        Assert.StartsWith(bits == 0 ? "scalar" : $"{bits}-bit", VectorPath.Name, StringComparison.Ordinal);
    }
}
