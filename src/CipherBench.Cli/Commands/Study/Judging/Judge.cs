using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Judging;

/// <summary>The one evaluator for every study's claims.</summary>
internal static class Judge
{
    /// <summary>A ratio whose whole interval is within this factor of a bound lies on that bound.</summary>
    private const double OnBoundFactor = 1.02;

    /// <summary>Judges a claim from its pairings.</summary>
    /// <param name="claim">The claim.</param>
    /// <param name="pairings">Its comparisons.</param>
    /// <param name="evidence">What was measured.</param>
    /// <param name="isWhole">Whether every expectation needs evidence, which a follow-up at one size can't give.</param>
    public static (Verdict Verdict, ComparisonResult[] Comparisons) Decide(
        Claim claim, IEnumerable<Pairing> pairings, Evidence evidence, bool isWhole = true)
    {
        Pairing[] all = [.. pairings];
        ComparisonResult[] comparisons = [.. all.Select(pairing => Compare(pairing, evidence, evidence.Confidence))];
        int toConfirm = claim.HoldsIn == Quorum.All ? all.Length : (all.Length / 2) + 1;
        int toRefute = all.Length - toConfirm + 1;

        // Each comparison to spare is one more chance for luck to give the verdict, so the error rate is shared out among
        // those chances (Bonferroni's rule, for "at least k of n"). A comparison that clearly says otherwise is no chance.
        bool Shows(Verdict wanted, int needed)
        {
            Pairing[] agreeing = [.. all.Where((_, index) => comparisons[index].Verdict == wanted)];
            if (agreeing.Length < needed)
            {
                return false;
            }

            int chances = agreeing.Length + comparisons.Count(part => part.Verdict == Verdict.Inconclusive) - needed + 1;
            double confidence = 1 - ((1 - evidence.Confidence) / chances);
            return agreeing.Count(pairing => Compare(pairing, evidence, confidence).Verdict == wanted) >= needed;
        }

        HashSet<Expectation> covered = [.. all.Select(pairing => pairing.Expectation)];
        bool lacksCheck = all.Length == 0 || (isWhole && !claim.Expectations.All(covered.Contains));
        Verdict verdict = Shows(Verdict.Refuted, toRefute) switch
        {
            // One counter-example settles a claim about all cases, whatever else is missing.
            true when claim.HoldsIn == Quorum.All || !lacksCheck => Verdict.Refuted,
            _ when lacksCheck => Verdict.NotMeasured,
            _ when Shows(Verdict.Confirmed, toConfirm) => Verdict.Confirmed,
            _ when comparisons.Any(part => part.Verdict == Verdict.NotMeasured) => Verdict.NotMeasured,
            _ => Verdict.Inconclusive,
        };
        return (verdict, comparisons);
    }

    /// <summary>Picks the comparison to quote: the worst for the claim, among those that led to the verdict.</summary>
    public static ComparisonResult? Deciding(Verdict verdict, IReadOnlyList<ComparisonResult> comparisons) => comparisons
        .Where(comparison => verdict != Verdict.NotMeasured && comparison.Ratio is not null)
        .OrderBy(comparison => comparison.Verdict != verdict)
        .ThenBy(Room)
        .FirstOrDefault();

    /// <summary>Gives the factor by which a ratio is inside its range. Under 1, it is outside.</summary>
    public static double Room(ComparisonResult comparison) => comparison.Ratio is { Value: var ratio }
        ? Math.Min(ratio / comparison.Least, (comparison.Most ?? double.MaxValue) / ratio)
        : double.PositiveInfinity;

    /// <summary>Tells whether a ratio is known so well to be at an end of its range that more rounds would be wasted.</summary>
    public static bool LiesOnBound(ComparisonResult comparison) =>
        comparison.Ratio is { } ratio
        && new[] { comparison.Least, comparison.Most }.Any(
            bound => ratio.Low > bound / OnBoundFactor && ratio.High < bound * OnBoundFactor);

    /// <summary>Tells whether the ratios themselves, their intervals aside, would bear a claim out.</summary>
    public static bool LeansToward(Claim claim, IReadOnlyList<ComparisonResult> comparisons)
    {
        int inRange = comparisons.Count(comparison => Room(comparison) >= 1);
        return claim.HoldsIn == Quorum.All ? inRange == comparisons.Count : 2 * inRange > comparisons.Count;
    }

    /// <summary>Gives the comparisons in which more rounds may settle a verdict. A settled claim has none.</summary>
    public static IEnumerable<Pairing> CloseCalls(Claim claim, IReadOnlyList<Pairing> pairings, Evidence evidence, bool isWhole)
    {
        // One counter-example is enough. The second is there in case the first looked worst by luck.
        const int CounterExamples = 2;

        (Verdict verdict, ComparisonResult[] comparisons) = Decide(claim, pairings, evidence, isWhole);
        if (verdict != Verdict.Inconclusive)
        {
            return [];
        }

        bool leansToward = LeansToward(claim, comparisons);
        (Pairing Pairing, ComparisonResult Result)[] worstFirst =
            [.. pairings.Zip(comparisons).OrderBy(pair => Room(pair.Second))];
        var open = worstFirst.Where(pair => pair.Result.Verdict != Verdict.Confirmed && !LiesOnBound(pair.Result));

        // A majority is nearest among the comparisons that lean its way the most.
        var majority = leansToward ? worstFirst.TakeLast((pairings.Count / 2) + 1) : worstFirst.Take((pairings.Count + 1) / 2);
        var chosen = claim.HoldsIn switch
        {
            Quorum.Most => majority.Where(pair => pair.Result.Verdict == Verdict.Inconclusive && !LiesOnBound(pair.Result)),
            _ when leansToward => open,
            _ => open.Take(CounterExamples),
        };
        return chosen.Select(pair => pair.Pairing);
    }

    private static ComparisonResult Compare(Pairing pairing, Evidence evidence, double confidence)
    {
        Expectation expected = pairing.Expectation;

        // An input that only one side has would tilt the means.
        HashSet<BenchmarkInput> usable = [.. pairing.Cases.Select(planned => planned.Input)];
        if (pairing.To is not null && !expected.ComparesInputs)
        {
            usable.IntersectWith(
                pairing.Of.Select(planned => planned.Input).Intersect(pairing.To.Select(planned => planned.Input)));
        }

        // A slow cipher may be over budget on the larger inputs, which are then left out by name. A failure is never passed over.
        BenchmarkCase[] lacking = [.. pairing.Cases.Where(planned => usable.Contains(planned.Input) && !evidence.Has(planned))];
        usable.ExceptWith(lacking.All(evidence.WasSkipped) ? lacking.Select(planned => planned.Input) : [.. usable]);

        BenchmarkCase[] Usable(IEnumerable<BenchmarkCase> side) => [.. side.Where(planned => usable.Contains(planned.Input))];
        Estimate? ratio = pairing.To is null
            ? evidence.Figure(expected.Measure, Usable(pairing.Of))
            : evidence.Ratio(expected.Measure, Usable(pairing.Of), Usable(pairing.To), confidence);
        Verdict verdict = ratio switch
        {
            null => Verdict.NotMeasured,

            // A ranking is strict: an exact tie doesn't bear it out.
            { } found when expected.Most is null => found.Low > expected.Least ? Verdict.Confirmed
                : found.High <= expected.Least ? Verdict.Refuted : Verdict.Inconclusive,
            { } found when found.Low >= expected.Least && found.High <= expected.Most => Verdict.Confirmed,
            { } found when found.High < expected.Least || found.Low > expected.Most => Verdict.Refuted,
            _ => Verdict.Inconclusive,
        };
        return new ComparisonResult(pairing.Label, expected.Measure, ratio, expected.Least, expected.Most, verdict)
        {
            OmittedInputs = [.. lacking.Select(planned => planned.Input.Name).Distinct()],
        };
    }
}
