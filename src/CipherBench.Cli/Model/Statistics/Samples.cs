using CipherBench.Cli.Model.Values;
using MathNet.Numerics.Statistics;

namespace CipherBench.Cli.Model.Statistics;

/// <summary>The times of a case, or of a total of cases: typical, and on an undisturbed core where that is known.</summary>
/// <param name="Typical">Each round's time, with whatever disturbed it.</param>
/// <param name="Turns">Which rounds those were, or null if it took no turns with other cases.</param>
internal sealed record Samples(RoundFigures Typical, TurnRecord? Turns = null)
{
    /// <summary>Gets the times that reports show.</summary>
    public RoundFigures Shown { get; private init; } = Typical;

    /// <summary>Gets whether all of the shown time is from an undisturbed core.</summary>
    public bool IsUndisturbed { get; private init; }

    /// <param name="samplesNs">The samples of each round.</param>
    /// <param name="turns">How they were taken.</param>
    /// <param name="undisturbed">What the same rounds gave on an undisturbed core.</param>
    public static Samples Of(IReadOnlyList<IReadOnlyList<double>> samplesNs, TurnRecord? turns, UndisturbedCycles? undisturbed)
    {
        if (turns is null)
        {
            // The format defines these times as medians.
            double[] medians = [.. samplesNs.Select(round => round.Median())];
            return new Samples(new RoundFigures(medians) { Value = medians.Median() });
        }

        var samples = new Samples(new RoundFigures([.. samplesNs.Select(MiddleMean)], turns.Noise), turns);
        return undisturbed is null ? samples : samples with { Shown = undisturbed.InNanoseconds(), IsUndisturbed = true };
    }

    /// <summary>Gives the geometric mean of the middle half.</summary>
    public static double MiddleMean(IEnumerable<double> values)
    {
        double[] sorted = [.. values.Order()];
        int cut = (sorted.Length + 1) / 4;
        return sorted[cut..^cut].GeometricMean();
    }

    /// <summary>Works out a figure from several cases, such as their total.</summary>
    public static Samples Combine(IReadOnlyList<Samples> parts, Func<double[], double> figure)
    {
        int[] shared = SharedRounds(parts);
        RoundFigures[] typical = [.. parts.Select(part => shared.Length > 0 ? part.TypicalIn(shared) : part.Typical)];
        TurnRecord? turns = shared.Length > 0 ? parts[0].Turns! with { Rounds = shared } : null;
        return new Samples(RoundFigures.Combine(typical, figure), turns)
        {
            Shown = RoundFigures.Combine([.. parts.Select(part => part.Shown)], figure),
            IsUndisturbed = parts.All(part => part.IsUndisturbed),
        };
    }

    /// <summary>Gives the rounds that all of some cases took turns in.</summary>
    public static int[] SharedRounds(IReadOnlyList<Samples> parts) =>
        parts.All(part => part.Turns is not null && part.Turns.Run == parts[0].Turns!.Run)
            ? [.. parts[0].Turns!.Rounds.Where(round => parts.All(part => part.Turns!.Rounds.Contains(round)))]
            : [];

    public Estimate Summarize() => Shown.Summarize();

    /// <summary>Gives this time over the other, like for like: undisturbed if both are, and otherwise typical.</summary>
    public Estimate Over(Samples other, double confidence = RoundFigures.UsualConfidence)
    {
        // Cycles don't drift from round to round, so pairing them would only cost degrees of freedom.
        if (IsUndisturbed && other.IsUndisturbed)
        {
            return Shown.Over(other.Shown, confidence);
        }

        int[] shared = SharedRounds([this, other]);
        return shared.Length > 1
            ? TypicalIn(shared).OverInPairs(other.TypicalIn(shared), confidence)
            : Typical.Over(other.Typical, confidence);
    }

    private RoundFigures TypicalIn(int[] rounds)
    {
        List<int> own = [.. Turns!.Rounds];
        return new RoundFigures([.. rounds.Select(round => Typical.Figures[own.IndexOf(round)])], Typical.Noise);
    }
}
