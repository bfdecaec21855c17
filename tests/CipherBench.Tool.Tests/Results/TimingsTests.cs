using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Model.Values;
using MathNet.Numerics.Distributions;

namespace CipherBench.Tool.Tests.Results;

public class TimingsTests
{
    [Theory]
    [InlineData(3)]
    [InlineData(7)]
    [InlineData(20)]
    public void Intervals_cover_the_truth_about_95_times_in_100(int rounds)
    {
        const int Trials = 600;
        var noise = new LogNormal(0, 0.05, new Random(rounds));
        IReadOnlyList<double>[] Draw(double median) =>
            [.. Enumerable.Range(0, rounds).Select(_ => new[] { median * noise.Sample() })];

        int medians = Enumerable.Range(0, Trials).Count(_ => Timings.Summarize(Draw(100)) is { Low: <= 100, High: >= 100 });
        int ratios = Enumerable.Range(0, Trials).Count(_ => Timings.Ratio(Draw(130), Draw(100)) is { Low: <= 1.3, High: >= 1.3 });

        Assert.InRange((double)medians / Trials, 0.91, 0.995);
        Assert.InRange((double)ratios / Trials, 0.91, 0.995);
    }

    [Fact]
    public void Several_rounds_count_once_each_however_many_samples_they_have()
    {
        Estimate time = Timings.Summarize([[100, 100, 100, 100, 100, 100, 100], [120], [140]]);

        Assert.Equal(120, time.Value);
        Assert.True(time is { Low: < 100, High: > 140 });
    }

    [Fact]
    public void One_round_never_settles_a_difference_under_15_percent()
    {
        Assert.True(Timings.Ratio([[114, 114, 114]], [[100, 100, 100]]).Low < 1);
        Assert.True(Timings.Ratio([[116, 116, 116]], [[100, 100, 100]]).Low > 1);
    }
}
