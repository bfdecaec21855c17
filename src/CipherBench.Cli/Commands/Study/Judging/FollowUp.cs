using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Study.Judging;

/// <summary>A refuted claim, tried again at one input with a likely cause varied.</summary>
internal sealed record FollowUp(Claim Claim, Cause Cause, BenchmarkInput Input, IReadOnlyList<Pairing> Pairings)
{
    public IEnumerable<BenchmarkCase> Cases => Pairings.SelectMany(pairing => pairing.Cases);

    /// <summary>Plans one follow-up per cause, leaving out the causes that would change nothing.</summary>
    public static IEnumerable<FollowUp> For(Claim claim, IEnumerable<Cause> causes, StudyScope scope, Evidence evidence)
    {
        // Only where the claim doesn't hold already can a cause be said to bring it back.
        var candidates = (
            from input in Pairing.For(claim, scope)
                .SelectMany(pairing => pairing.Cases).Select(planned => planned.Input).Distinct()
            let pairings = Pairing.For(claim, scope, input).ToArray()
            let verdict = Judge.Decide(claim, pairings, evidence, isWhole: false).Verdict
            where verdict is Verdict.Refuted or Verdict.Inconclusive
            select (Input: input, Pairings: pairings, Verdict: verdict)).ToArray();

        foreach (Cause cause in candidates.Length == 0 ? [] : causes)
        {
            (BenchmarkInput input, Pairing[] usual, _) = candidates.MinBy(candidate =>
                (candidate.Verdict != Verdict.Refuted, Math.Abs(Math.Log((candidate.Input.Bytes + 1.0) / cause.Size))));
            Pairing[] varied = [.. usual.Select(pairing => pairing.Changed(planned => Change.Apply(cause.Changes, planned)))];
            if (usual.SelectMany(pairing => pairing.Cases).Zip(varied.SelectMany(pairing => pairing.Cases)).Any(Differs))
            {
                yield return new FollowUp(claim, cause, input, varied);
            }
        }
    }

    /// <summary>Lists the comparisons of the causes that look right but aren't sure, for claims without a sure one.</summary>
    public static IEnumerable<Pairing> CloseCalls(IEnumerable<FollowUp> followUps, Evidence evidence) =>
        from causes in followUps.GroupBy(followUp => followUp.Claim)
        where !causes.Any(cause => cause.BringsBack(evidence))
        from cause in causes
        where Judge.LeansToward(cause.Claim, cause.Decide(evidence).Comparisons)
        from pairing in Judge.CloseCalls(cause.Claim, cause.Pairings, evidence, isWhole: false)
        select pairing;

    public bool BringsBack(Evidence evidence) => Decide(evidence).Verdict == Verdict.Confirmed;

    public FollowUpResult Decide(Evidence evidence)
    {
        (Verdict verdict, ComparisonResult[] comparisons) = Judge.Decide(Claim, Pairings, evidence, isWhole: false);
        return new FollowUpResult(Cause.Name, Input.Name, verdict, comparisons);
    }

    // A key search takes no notice of I/O or start-up.
    private static bool Differs((BenchmarkCase Usual, BenchmarkCase Varied) pair) =>
        pair.Usual.Input == StudyScope.KeySpace
            ? (pair.Usual.Cipher, pair.Usual.Provider) != (pair.Varied.Cipher, pair.Varied.Provider)
            : pair.Usual != pair.Varied;
}
