using CipherBench.Cli.Commands.Study.Judging;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Reports;

/// <summary>Words claims, their verdicts and their follow-ups.</summary>
internal static class ClaimBlocks
{
    public static string Tally(IReadOnlyList<ClaimResult> claims) =>
        $"{Numbers.Count(claims.Count, "claim")}: {Counts(claims.Select(claim => claim.Verdict))}"
        + (HasSetUps(claims)
            ? $" as best practice; {Counts(claims.Select(claim => claim.AsPublished?.Verdict).OfType<Verdict>())} as published"
            : "");

    /// <summary>Tabulates the verdicts. A terminal has no room for the ratios, which stand with each claim's details.</summary>
    public static Table Overview(IReadOnlyList<ClaimResult> claims, bool inFull) => new(
        "claims",
        inFull ? "Every claim, with one comparison behind its verdict" : "Every claim",
        [
            "Id",
            Column.Prose("Claim"),
            .. HasSetUps(claims) ? new Column[] { "As published", "Best practice" } : ["Verdict"],
            .. inFull ? [Column.Prose("Ratio")] : Array.Empty<Column>(),
            Column.Prose("Comes back with"),
        ],
        [
            .. claims.Select<ClaimResult, Cell[]>(claim =>
            [
                new(claim.Id) { Link = AnchorOf(claim) },
                claim.Text + (claim.ContradictedBy is null ? "" : " (The paper's own tables contradict this.)"),
                .. HasSetUps(claims) ? new[] { claim.AsPublished is { } own ? CellOf(own.Verdict) : Cell.Missing } : [],
                CellOf(claim.Verdict),
                .. inFull ? [Describe(claim.Deciding)] : Array.Empty<Cell>(),
                ComesBackWith(claim) ?? Cell.Missing,
            ]),
        ])
    {
        Note = !inFull ? null
            : "Of the comparisons that share the claim's verdict, this is the least favourable to it. Others may be worse."
                + (HasSetUps(claims) ? " Ratios and causes are those of the run as best practice." : ""),
    };

    public static IEnumerable<Block> Detail(ClaimResult claim, bool inFull)
    {
        yield return new Heading($"{claim.Id}: {claim.Text}", 2) { Anchor = AnchorOf(claim) };
        Block[] verdicts =
        [
            .. Verdicts(
                claim,
                new Judgement(claim.Verdict, claim.Reason, claim.Deciding, claim.Comparisons),
                claim.AsPublished is null ? null : "as best practice",
                inFull,
                claim.Note,
                claim.ContradictedBy is { } tables ? $"The paper's own tables contradict this claim. {tables}" : null,
                Outcome(claim),
                claim.Implication is { } implied ? Sentence(implied) : null),
            .. claim.AsPublished is { } published ? Verdicts(claim, published, "as published", inFull) : [],
        ];
        foreach (Block block in verdicts)
        {
            yield return block;
        }

        if (claim.FollowUps.Count > 0)
        {
            yield return new Table(
                $"claim-{claim.Id}-causes",
                $"Likely causes of {claim.Id}, each varied at one input",
                [Column.Prose("Condition"), "Comes back", Column.Prose("Ratio")],
                [.. claim.FollowUps.Select(Row)]);
        }
    }

    /// <summary>Gives a verdict and its comparisons. <paramref name="setUp"/> is null where the study has only one.</summary>
    private static IEnumerable<Block> Verdicts(
        ClaimResult claim, Judgement judged, string? setUp, bool inFull, params string?[] notes)
    {
        string?[] lines =
        [
            judged.Deciding is { } deciding
                ? $"{Sentence(deciding)} Of its comparisons: {Counts(judged.Comparisons.Select(part => part.Verdict))}."
                : null,
            judged.Reason,
            .. notes,
        ];
        string how = setUp is null ? "" : $", {setUp}";
        yield return new Callout(
            ToneOf(judged.Verdict),
            $"{Words.Capital(Label(judged.Verdict))} on this machine{how}",
            string.Join('\n', lines.OfType<string>()));

        if (inFull && judged.Comparisons.Count > 1)
        {
            yield return new Table(
                $"claim-{claim.Id}-comparisons{(ReferenceEquals(judged, claim.AsPublished) ? "-as-published" : "")}",
                $"Comparisons for {claim.Id}{how}",
                [Column.Prose("Comparison"), Column.Number("Ratio"), "Expected", "Verdict"],
                [.. judged.Comparisons.Select(
                    part => new Cell[] { Subject(part), RatioOf(part), Expected(part), CellOf(part.Verdict) })]);
        }
    }

    private static bool HasSetUps(IEnumerable<ClaimResult> claims) => claims.Any(claim => claim.AsPublished is not null);

    private static string AnchorOf(ClaimResult claim) => $"{claim.Study}-{claim.Id}";

    private static Cell[] Row(FollowUpResult followUp)
    {
        string answer = followUp.Verdict switch
        {
            Verdict.Confirmed => "yes",
            Verdict.Refuted => "no",
            Verdict.Inconclusive => "unclear",
            _ => "not run",
        };
        return
        [
            $"{followUp.Condition}, at {followUp.Input}",
            new Cell(answer, Tone: followUp.Verdict == Verdict.Confirmed ? Tone.Good : Tone.Neutral),
            Describe(Judge.Deciding(followUp.Verdict, followUp.Comparisons)),
        ];
    }

    private static Cell Describe(ComparisonResult? comparison) => comparison is null ? Cell.Missing : Sentence(comparison);

    private static string[] Conditions(ClaimResult claim, Verdict verdict) =>
    [
        .. claim.Verdict == Verdict.Refuted && claim.AsPublished?.Verdict == verdict
            ? ["the published set-up"]
            : Array.Empty<string>(),
        .. claim.FollowUps.Where(followUp => followUp.Verdict == verdict).Select(followUp => followUp.Condition),
    ];

    private static Cell? ComesBackWith(ClaimResult claim) =>
        (Conditions(claim, Verdict.Confirmed), Conditions(claim, Verdict.Inconclusive)) switch
        {
            ([_, ..] sure, _) => new Cell(string.Join("; ", sure)),
            (_, [_, ..] unsure) => new Cell($"perhaps {string.Join("; ", unsure)}"),
            _ when claim.FollowUps.Count == 0 => null,
            _ => new Cell("none of the causes tried", Tone: Tone.Muted),
        };

    private static string? Outcome(ClaimResult claim) =>
        (Conditions(claim, Verdict.Confirmed), Conditions(claim, Verdict.Inconclusive)) switch
        {
            _ when claim.Verdict != Verdict.Refuted => null,
            ([_, ..] sure, _) => $"The published result comes back with: {string.Join("; ", sure)}.",
            (_, [_, ..] unsure) =>
                "Nothing that was tried clearly brings the published result back. "
                + $"Too close to call: {string.Join("; ", unsure)}.",
            _ when claim.FollowUps.Count == 0 => "No cause was tried.",
            _ => "Nothing that was tried brings the published result back.",
        };

    private static string Sentence(ComparisonResult comparison) =>
        $"{Subject(comparison)}: {RatioOf(comparison).FullText}, where the claim expects {Expected(comparison)}.";

    private static string Sentence(Implication implied) =>
        $"The paper's time for {implied.Published} implies {Numbers.Rate(implied.PublishedMegabytesPerSecond)}. "
        + $"The slowest measured here was {Numbers.Rate(implied.SlowestMegabytesPerSecond)} ({implied.Slowest}).";

    private static string Subject(ComparisonResult comparison) =>
        comparison.Measure == Measure.BruteForce
            ? $"Projected search time of {comparison.Label}"
            : $"{Words.Capital(Names.Of(comparison.Measure).Replace('-', ' '))} of {comparison.Label}";

    private static string Expected(ComparisonResult comparison) => comparison.Most is { } most
        ? $"{Numbers.Ratio(comparison.Least)} to {Numbers.Ratio(most)}"
        : $"over {Numbers.Ratio(comparison.Least)}";

    private static Cell RatioOf(ComparisonResult comparison) => comparison.Ratio is { } ratio
        ? new Cell(Numbers.Ratio(ratio.Value), ratio.Value)
        {
            Detail = ratio.Low == ratio.High ? null : Numbers.RatioInterval(ratio),
        }
        : Cell.Missing;

    private static string Counts(IEnumerable<Verdict> verdicts) =>
        string.Join(
            ", ",
            verdicts.CountBy(verdict => verdict)
                .OrderBy(count => count.Key)
                .Select(count => $"{count.Value} {Label(count.Key)}"));

    private static Cell CellOf(Verdict verdict) => new(Label(verdict), (int)verdict, ToneOf(verdict));

    private static string Label(Verdict verdict) => Names.Of(verdict).Replace('-', ' ');

    private static Tone ToneOf(Verdict verdict) =>
        verdict switch
        {
            Verdict.Confirmed => Tone.Good,
            Verdict.Refuted => Tone.Warning,
            Verdict.Inconclusive => Tone.Neutral,
            _ => Tone.Muted,
        };
}
