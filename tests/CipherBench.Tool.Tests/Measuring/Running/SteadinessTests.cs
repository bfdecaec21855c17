using CipherBench.Cli.Commands.Compare;
using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner;
using CipherBench.Cli.Worker.Protocol;
using static CipherBench.Tool.Tests.Measuring.Running.FakeWorkers;

namespace CipherBench.Tool.Tests.Measuring.Running;

/// <summary>The scheduler and the statistics together, on made-up machines that misbehave in known ways.</summary>
public class SteadinessTests
{
    private static readonly Plan Pair = PlanOf("aes-gcm", "chacha20-poly1305");

    [Fact]
    public void A_machine_that_drifts_by_half_moves_no_ratio()
    {
        var workers = new FakeWorkers(FourPercentApart) { Slowness = seconds => 1.25 + (0.25 * Math.Sin(3 * seconds)) };

        Assert.Equal(1.04, RatioIn(workers.Run(Pair)).Value, 0.01);
    }

    [Fact]
    public void Slices_that_lost_the_processor_are_taken_again_and_counted()
    {
        var random = new Random(1);
        var workers = new FakeWorkers(FourPercentApart)
        {
            Disturb = slice => random.Next(5) < 3 ? slice with { Ns = slice.Ns + 4e6, LostNs = 4e6 } : slice,
        };

        CaseResult result = workers.Run(Pair).Cases[0];

        Assert.Equal(1000, result.MedianNs!.Value, 0.01);
        Assert.InRange(result.Turns!.Retakes, 60, 300);
    }

    [Fact]
    public void Outliers_that_no_counter_explains_are_left_out()
    {
        int slices = 0;
        var workers = new FakeWorkers(FourPercentApart)
        {
            Disturb = slice =>
            ++slices % 41 == 0 ? slice with { Ns = 9 * slice.Ns } : slice
        };

        Assert.Equal(1000, workers.Run(Pair).Cases[0].MedianNs!.Value, 1);
    }

    [Fact]
    public void A_rare_collection_is_in_the_time()
    {
        int slices = 0;
        var workers = new FakeWorkers(_ => 1000)
        {
            Disturb = slice =>
                slice.Operations > 1 && ++slices % 10 == 0 ? slice with { Ns = 2 * slice.Ns, CollectingNs = slice.Ns } : slice,
        };

        Assert.InRange(workers.Run(Pair with { Rounds = 30 }).Cases.Average(result => result.MedianNs!.Value), 1070, 1130);
    }

    [Theory]
    [InlineData(1)]
    [InlineData(5)]
    public void Intervals_hold_the_truth_when_processes_come_in_two_speeds(int rounds)
    {
        var random = new Random(rounds);
        int held = Enumerable.Range(0, 120).Count(_ =>
        {
            var workers =
                new FakeWorkers(FourPercentApart) { Luck = _ => (random.Next(2) == 0 ? 1 : 1.05) * Noise(random, 0.02) };
            return RatioIn(workers.Run(Pair with { Rounds = rounds, Quick = true })) is { Low: <= 1.04, High: >= 1.04 };
        });

        // One round has but one pair of processes to tell their luck from.
        Assert.InRange(held, rounds == 1 ? 80 : 104, 120);
    }

    [Fact]
    public void Close_calls_get_more_rounds_and_equal_ciphers_are_still_rarely_told_apart()
    {
        var random = new Random(2);
        RunResults Settled(Func<Job, double> time)
        {
            var workers = new FakeWorkers(time) { Luck = _ => Noise(random, 0.03) };
            workers.Run(Pair);
            workers.Runner.Settle(Pair, () => CloseCalls.In(workers.Results), (_, _) =>
                { }, TestContext.Current.CancellationToken);
            return workers.Results;
        }

        RunResults[] equal = [.. Enumerable.Range(0, 40).Select(_ => Settled(_ => 1000))];

        Assert.Equal(8, Settled(job => job.Algorithm == "aes-gcm" ? 1000 : 2000).Cases[0].SamplesNs.Count);
        Assert.InRange(equal.Count(run => run.Cases[0].SamplesNs.Count == 23), 34, 40);
        Assert.InRange(equal.Count(run => RatioIn(run) is not { Low: <= 1, High: >= 1 }), 0, 8);
    }

    [Theory]
    [InlineData(0, 2)]
    [InlineData(3600, 17)]
    public void A_tie_gets_more_rounds_only_within_its_limit_and_no_second_probe(int seconds, int rounds)
    {
        var workers = new FakeWorkers(_ => 1000);
        workers.Run(Pair with { Rounds = 2 });

        workers.Runner.Settle(
            Pair, Pair.Cases.Select(CaseKey.Of).ToHashSet, (_, _) => { }, TestContext.Current.CancellationToken,
            TimeSpan.FromSeconds(seconds));

        Assert.All(workers.Results.Cases, result => Assert.Equal(rounds, result.SamplesNs.Count));
        Assert.Equal(2, workers.Log.Count(entry => entry.Step == WorkerStep.Probe));
    }

    [Theory]
    [InlineData(false, 12, 2)]
    [InlineData(true, 50, 1)]
    public void A_thrifty_plan_gives_quick_cases_more_turns_and_very_slow_ones_one_round(bool isThrifty, int turns, int rounds)
    {
        RunResults results =
            new FakeWorkers(job => job.Algorithm == "aes-gcm" ? 1000 : 2e9).Run(Pair with { Rounds = 2, IsThrifty = isThrifty });

        Assert.Equal([turns, turns], results.Cases[0].SamplesNs.Select(round => round.Count));
        Assert.Equal(rounds, results.Cases[2].SamplesNs.Count);
    }

    [Fact]
    public void The_gate_tells_a_slower_machine_from_a_slower_cipher()
    {
        var random = new Random(3);
        RunResults Run(double machine, double cipher) =>
            new FakeWorkers(job => 1000 * cipher) { Slowness = _ => machine, Luck = _ => Noise(random, 0.01) }.Run(Pair);
        RunResults before = Run(1, 1);

        RunComparison drifted = RunComparison.Of(before, Run(machine: 1.3, 1), new GateRule(0.05));

        Assert.True(drifted.Passed);
        Assert.Contains("1.30 times as long", Assert.Single(drifted.Warnings));
        Assert.Equal(Headline.Passed, RunComparison.Of(before, Run(1, 1), new GateRule(0.05)).Headline);
        Assert.Equal(Headline.Failed, RunComparison.Of(before, Run(1, cipher: 1.1), new GateRule(0.05)).Headline);
    }

    private static double FourPercentApart(Job job) => job.Algorithm == "aes-gcm" ? 1000 : 1040;

    private static double Noise(Random random, double spread) =>
        MathNet.Numerics.Distributions.LogNormal.Sample(random, 0, spread);

    private static Estimate RatioIn(RunResults run) => run.Cases[2].Samples.Over(run.Cases[0].Samples);
}
