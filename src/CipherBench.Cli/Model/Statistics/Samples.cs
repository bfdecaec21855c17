using CipherBench.Cli.Model.Values;
using MathNet.Numerics.Distributions;

namespace CipherBench.Cli.Model.Statistics;

/// <summary>How a case took turns with the others of its run. The lists have one entry for each of its rounds.</summary>
/// <param name="Run">A random name for the run, since only rounds of the same run were taken together.</param>
/// <param name="Rounds">The numbers of the rounds that it took part in.</param>
/// <param name="YardstickNs">The time of the fixed yardstick workload, which shows how fast the machine was.</param>
/// <param name="Noise">What the control showed, or null if it gave no figure.</param>
/// <param name="Retakes">How many slices lost the processor and were taken again.</param>
internal sealed record TurnRecord(
    string Run, IReadOnlyList<int> Rounds, IReadOnlyList<double> YardstickNs, Noise? Noise, int Retakes);

/// <summary>How far two workers that run the same case differ.</summary>
/// <param name="Spread">The standard deviation of one round's time, on the log scale: 0.02 is 2%.</param>
/// <param name="Pairs">The number of comparisons that it comes from.</param>
internal sealed record Noise(double Spread, int Pairs);

/// <summary>The times of a case, one array for each round, and the estimates that they give.</summary>
/// <remarks>
/// All is on the log scale. A round counts once, since its slices share one process's luck. Results that took no turns,
/// as those of the first release, go by <see cref="Timings"/> instead.
/// </remarks>
internal sealed record Samples(IReadOnlyList<IReadOnlyList<double>> Rounds, TurnRecord? Turns = null)
{
    public const double UsualConfidence = 0.95;

    /// <summary>The control counts for at most this many rounds, since another case may be noisier.</summary>
    private const int ControlWeight = 3;

    /// <summary>Before any evidence, a case is taken to feel drift as the yardstick does, give or take this share.</summary>
    private const double SensitivityDoubt = 0.6;

    /// <summary>Gives a round's time: the mean of the middle half of its slices.</summary>
    public static double Typical(IEnumerable<double> slices) => Math.Exp(MiddleMean(slices.Select(time => Math.Log(time))));

    /// <summary>Works out a figure from several cases, turn by turn. Gives null if they took no turns together.</summary>
    public static Samples? Combine(IReadOnlyList<Samples> parts, Func<double[], double> figure)
    {
        if (SharedRounds(parts) is not { Length: > 0 } shared)
        {
            return null;
        }

        TurnRecord first = parts[0].Turns!;
        double[] yardstick = [.. shared.Select(round => first.YardstickNs[parts[0].IndexOf(round)])];
        return new Samples(
            [.. shared.Select(round => ByTurn([.. parts.Select(part => part.InRound(round))], figure))],
            first with { Rounds = shared, YardstickNs = yardstick });
    }

    public Estimate Summarize()
    {
        if (Turns is null)
        {
            return Timings.Summarize(Rounds);
        }

        Centre centre = Centre.Of(Logs(), Turns.Noise, sides: 1);
        return centre.Interval(UsualConfidence);
    }

    /// <summary>Gives this time over the other, from the turns that they shared if there are any.</summary>
    public Estimate Over(Samples other, double confidence = UsualConfidence)
    {
        if (Turns is null || other.Turns is null)
        {
            return Timings.Ratio(Rounds, other.Rounds);
        }

        return Combine([this, other], times => times[0] / times[1]) is { } ratios
            ? Centre.Of(ratios.Logs(), Turns.Noise, sides: 2).Interval(confidence)
            : Centre.Of(Logs(), Turns.Noise, sides: 1).Less(Centre.Of(other.Logs(), other.Turns.Noise, sides: 1))
                .Interval(confidence);
    }

    /// <summary>Gives this time over that of another run on the same machine, less the machine's own drift.</summary>
    public Estimate ChangeFrom(Samples baseline, double confidence)
    {
        if (Turns is null || baseline.Turns is null || Turns.Run == baseline.Turns.Run)
        {
            return Over(baseline, confidence);
        }

        // How strongly this case feels drift shows in how its rounds follow the yardstick within each run.
        (double Yardstick, double Time)[] swings = [.. Swings(), .. baseline.Swings()];
        double unexplained = swings.Sum(swing => Math.Pow(swing.Time - swing.Yardstick, 2)) / Math.Max(1, swings.Length - 2);
        double weight = swings.Length > 2 && unexplained > 0 ? 1 / unexplained : 0;
        double prior = 1 / (SensitivityDoubt * SensitivityDoubt);
        double precision = prior + (weight * swings.Sum(swing => swing.Yardstick * swing.Yardstick));
        double sensitivity = (prior + (weight * swings.Sum(swing => swing.Yardstick * swing.Time))) / precision;

        Centre change = AgainstYardstick(sensitivity).Less(baseline.AgainstYardstick(sensitivity));
        double drift = YardstickLogs().Average() - baseline.YardstickLogs().Average();
        return (change with { Variance = change.Variance + (drift * drift / precision) }).Interval(confidence);
    }

    private static int[]? SharedRounds(IReadOnlyList<Samples> parts) =>
        parts.All(part => part.Turns is not null && part.Turns.Run == parts[0].Turns!.Run)
            ? [.. parts[0].Turns!.Rounds.Where(round => parts.All(part => part.Turns!.Rounds.Contains(round)))]
            : null;

    // Cases with as many samples had them in the same turns. Otherwise each was spread over the whole round.
    private static double[] ByTurn(IReadOnlyList<double>[] slices, Func<double[], double> figure) =>
        slices.All(part => part.Count == slices[0].Count)
            ? [.. Enumerable.Range(0, slices[0].Count).Select(turn => figure([.. slices.Select(part => part[turn])]))]
            : [figure([.. slices.Select(Typical)])];

    private static double MiddleMean(IEnumerable<double> values)
    {
        double[] sorted = [.. values.Order()];
        int cut = (sorted.Length + 1) / 4;
        return sorted[cut..^cut].Average();
    }

    private int IndexOf(int round) => Turns!.Rounds.TakeWhile(number => number != round).Count();

    private IReadOnlyList<double> InRound(int round) => Rounds[IndexOf(round)];

    private double[] Logs() => [.. Rounds.Select(round => Math.Log(Typical(round)))];

    private double[] YardstickLogs() => [.. Turns!.YardstickNs.Select(time => Math.Log(time))];

    private IEnumerable<(double, double)> Swings()
    {
        static IEnumerable<double> Centred(double[] logs) => logs.Select(log => log - logs.Average());
        return Centred(YardstickLogs()).Zip(Centred(Logs()));
    }

    private Centre AgainstYardstick(double sensitivity) =>
        Centre.Of([.. Logs().Zip(YardstickLogs(), (log, yardstick) => log - (sensitivity * yardstick))], Turns!.Noise, sides: 1);

    /// <summary>The mean of some rounds, with its variance and that variance's degrees of freedom.</summary>
    private readonly record struct Centre(double Mean, double Variance, double Freedom)
    {
        /// <param name="logs">One figure for each round.</param>
        /// <param name="noise">The control's noise, which steadies a variance that few rounds would leave to chance.</param>
        /// <param name="sides">How many measured times are in each figure.</param>
        public static Centre Of(double[] logs, Noise? noise, int sides)
        {
            double mean = logs.Average();
            int freedom = logs.Length - 1;
            double own = freedom == 0 ? 0 : logs.Sum(log => (log - mean) * (log - mean)) / freedom;
            if (noise is null && freedom == 0)
            {
                return new Centre(mean, Math.Pow(Math.Log(1 + Timings.SingleRoundMargin) / 2, 2), Freedom: 60);
            }

            int weight = Math.Min(noise?.Pairs ?? 0, ControlWeight);
            double pooled = ((weight * sides * Math.Pow(noise?.Spread ?? 0, 2)) + (freedom * own)) / (weight + freedom);
            return new Centre(mean, Math.Max(own, pooled) / logs.Length, weight + freedom);
        }

        /// <summary>Subtracts an independent mean, with Welch and Satterthwaite's degrees of freedom.</summary>
        public Centre Less(Centre other)
        {
            double variance = Variance + other.Variance;
            double shares = (Variance * Variance / Freedom) + (other.Variance * other.Variance / other.Freedom);
            return new Centre(Mean - other.Mean, variance, shares == 0 ? 1 : variance * variance / shares);
        }

        public Estimate Interval(double confidence)
        {
            // Past this a margin says nothing more, and its ends would overflow.
            const double Widest = 20;
            double margin = Math.Min(Widest, StudentT.InvCDF(0, 1, Freedom, (1 + confidence) / 2) * Math.Sqrt(Variance));
            return new Estimate(Math.Exp(Mean), Math.Exp(Mean - margin), Math.Exp(Mean + margin));
        }
    }
}
