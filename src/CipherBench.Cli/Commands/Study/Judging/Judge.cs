using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Judging;

/// <summary>The one evaluator for every study's claims.</summary>
internal static class Judge
{
    /// <summary>Judges a claim from its pairings.</summary>
    /// <param name="claim">The claim.</param>
    /// <param name="pairings">Its comparisons.</param>
    /// <param name="evidence">What was measured.</param>
    /// <param name="isWhole">Whether every expectation needs evidence, which a follow-up at one size can't give.</param>
    public static (Verdict Verdict, ComparisonResult[] Comparisons) Decide(
        Claim claim, IEnumerable<Pairing> pairings, Evidence evidence, bool isWhole = true)
    {
        (Expectation Expectation, ComparisonResult Result)[] judged =
            [.. pairings.Select(pairing => (pairing.Expectation, Compare(pairing, evidence)))];
        ComparisonResult[] comparisons = [.. judged.Select(entry => entry.Result)];
        int Count(Verdict verdict) => comparisons.Count(comparison => comparison.Verdict == verdict);

        HashSet<Expectation> covered = [.. judged.Select(entry => entry.Expectation)];
        bool lacksCheck = comparisons.Length == 0 || (isWhole && !claim.Expectations.All(covered.Contains));
        Verdict verdict = claim.HoldsIn switch
        {
            // One counter-example settles a claim about all cases, whatever else is missing.
            Quorum.All when Count(Verdict.Refuted) > 0 => Verdict.Refuted,
            _ when lacksCheck => Verdict.NotMeasured,
            Quorum.All when Count(Verdict.Confirmed) == comparisons.Length => Verdict.Confirmed,
            Quorum.Most when 2 * Count(Verdict.Confirmed) > comparisons.Length => Verdict.Confirmed,
            Quorum.Most when 2 * Count(Verdict.Refuted) >= comparisons.Length => Verdict.Refuted,
            _ => Count(Verdict.NotMeasured) > 0 ? Verdict.NotMeasured : Verdict.Inconclusive,
        };
        return (verdict, comparisons);
    }

    /// <summary>Picks the comparison to quote: of those that share the verdict, the least favourable to the claim.</summary>
    public static ComparisonResult? Deciding(Verdict verdict, IEnumerable<ComparisonResult> comparisons) =>
        comparisons.Where(comparison => comparison.Verdict == verdict && comparison.Ratio is not null).MinBy(comparison =>
            Math.Min(
                comparison.Ratio!.Value.Value / comparison.Least,
                (comparison.Most ?? double.MaxValue) / comparison.Ratio.Value.Value));

    /// <summary>Gives the comparisons that keep a verdict open. A settled claim has none.</summary>
    public static IEnumerable<Pairing> CloseCalls(
        Claim claim, IReadOnlyList<Pairing> pairings, Evidence evidence, bool isWhole) =>
        Decide(claim, pairings, evidence, isWhole) is (Verdict.Inconclusive, var comparisons)
            ? pairings.Where((_, index) => comparisons[index].Verdict == Verdict.Inconclusive)
            : [];

    private static ComparisonResult Compare(Pairing pairing, Evidence evidence)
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
            : evidence.Ratio(expected.Measure, Usable(pairing.Of), Usable(pairing.To));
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
