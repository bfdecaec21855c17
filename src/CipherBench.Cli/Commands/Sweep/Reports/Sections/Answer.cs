using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>What to use, at what cost and by what lead, and what not to use.</summary>
internal static class Answer
{
    private const int MostInBrief = 3;

    /// <summary>Gives what a reader must know before any figure.</summary>
    public static IEnumerable<Block> Alarms(SweepView sweep)
    {
        foreach (Run run in sweep.Runs.Where(run => !run.Results.Complete))
        {
            yield return new Callout(
                Tone.Warning,
                sweep.Qualify("The run was interrupted", run),
                "These are the cases and rounds that it finished. A cipher that it didn't reach may be faster than any here.");
        }

        if (sweep.Cases.Count(result => result.Status == CaseStatus.Failed) is > 0 and int failed)
        {
            yield return new Callout(
                Tone.Bad, $"{Numbers.Count(failed, "case")} failed", "A failed case has no figure. The reasons are below.");
        }

        if (sweep.Measured.Count == 0)
        {
            yield return new Callout(Tone.Warning, "Nothing was measured", "No case finished, so there is no answer.");
        }
    }

    public static IEnumerable<Block> InBrief(SweepView sweep, bool withNotes)
    {
        // With several machines, the few lines go to the same job on each.
        IReadOnlyList<Choice> choices =
            Choice.Of(sweep, scenario => sweep.Runs.Count > 1 ? scenario.Rankings.TakeLast(1) : scenario.Rankings);
        int most = withNotes ? 3 * MostInBrief : MostInBrief;
        string more = choices.Count > most ? " (the report has more)" : "";
        string[] notes = withNotes ? [.. Notes(choices)] : [];
        return choices.Count == 0
            ? NoChoice(sweep)
            :
            [
                new Callout(Tone.Good, TitleOf(choices) + more, string.Join('\n', choices.Take(most).Select(Sentence))),
                .. notes.Length == 0 ? Array.Empty<Block>() : [new BulletList(notes)],
                .. Setting.Sampling(sweep),
            ];
    }

    public static IEnumerable<Block> InFull(SweepView sweep)
    {
        IReadOnlyList<Choice> choices = Choice.Of(sweep, scenario => scenario.Answers);
        string[] notes = [.. Notes(choices)];
        return
        [
            .. choices.Count == 0 ? NoChoice(sweep) : [Table(choices)],
            .. notes.Length == 0 ? Array.Empty<Block>() : [new BulletList(notes)],
            .. WhatToAvoid(sweep),
            .. Setting.Sampling(sweep),
        ];
    }

    private static string TitleOf(IReadOnlyList<Choice> choices) =>
        choices.All(choice => choice.Winner.Standing == StandingLevel.Recommended) ? "The fastest safe choice" : "The fastest choice";

    private static Block[] NoChoice(SweepView sweep) => sweep.Measured.Count == 0 ? [] :
    [
        new Callout(
            Tone.Warning,
            "No recommendation",
            "No cipher that can be recommended for new data has a figure here. Measure aes-gcm and chacha20-poly1305."),
    ];

    private static string Sentence(Choice choice)
    {
        string allocates = choice.AllocatedBytes is { } bytes ? $", allocating {ByteSize.Format(bytes)}" : "";
        string lead = choice.Ranking.RunnerUp is { } next
            ? $"; {Numbers.Ratio(choice.Winner.SpeedOver(next).Value)} as fast as {next.AdvisedName}"
                + (choice.Winner.IsWithinNoiseOf(next) ? ", too close to call" : "")
            : "";
        return PlainText.Clean(
            $"{choice.Job.Label}: {choice.Name}. {(choice.IsTimedUnsealed ? "Timed unsealed: " : "")}"
            + $"{Numbers.Duration(choice.Winner.Time.Value)} to {choice.Ranking.Job}{allocates}{lead}.");
    }

    private static Table Table(IReadOnlyList<Choice> choices)
    {
        static Cell[] Row(Choice choice)
        {
            Entry? next = choice.Ranking.RunnerUp;
            string? unsealed = choice.IsTimedUnsealed ? "(unsealed)" : null;
            string job = Words.Sentences($"to {choice.Ranking.Job}", unsealed);
            return
            [
                choice.Job.Label,
                new(choice.Name, Tone: Standings.ToneOf(choice.Winner.Standing)),
                Cell.Of(choice.Winner.Time.Value, Numbers.Duration) with { Detail = job },
                Cells.Bytes(choice.AllocatedBytes) with { Detail = unsealed },
                next is null ? Cell.Missing : next.AdvisedName,
                next is null ? Cell.Missing : Lead(choice.Winner, next),
            ];
        }

        Column[] columns =
            ["For", Column.Prose("Choice"), "Time", Column.Number("Allocated"), Column.Prose("Runner-up"), Column.Number("Lead")];
        return new Table("answer", $"{TitleOf(choices)} among these cases", columns, [.. choices.Select(Row)])
        {
            Note = "Standing comes before speed, and an unaudited provider is never chosen over an audited one. The lead is "
                + "the choice's speed over the runner-up's, with its 95% interval. More --rounds settle one that is too close.",
        };
    }

    private static Cell Lead(Entry winner, Entry next)
    {
        Estimate lead = winner.SpeedOver(next);
        return winner.IsWithinNoiseOf(next)
            ? new Cell("too close", lead.Value, Tone.Warning) { Detail = Numbers.Ratio(lead) }
            : new Cell(Numbers.Ratio(lead.Value), lead.Value) { Detail = Numbers.RatioInterval(lead) };
    }

    /// <summary>Gives at most one note of each kind. Each names the job that it is about.</summary>
    private static IEnumerable<string> Notes(IReadOnlyList<Choice> choices)
    {
        IEnumerable<string> unsealed =
            from choice in choices.Reverse()
            where choice.IsTimedUnsealed
            select $"{choice.Job.Label}: {choice.Winner.Contender.Title} by itself holds the whole file in memory. "
                + "The sealed format ('cipherbench encrypt', or SealedFormat) streams, and --io sealed times it.";
        IEnumerable<string> unauthenticated =
            from choice in choices
            where choice.Winner.Standing == StandingLevel.NeedsMac
            select $"{choice.Job.Label}: {choice.Winner.Contender.Title} doesn't detect changes. Add a message authentication "
                + "code (MAC), whose cost isn't counted here, or measure aes-gcm and chacha20-poly1305.";
        IEnumerable<string> passedOver =
            from choice in choices
            from entry in choice.Ranking.Entries
            where entry.Contender.Cipher == choice.Winner.Contender.Cipher && entry.Contender.ProviderCaveat is not null
            let lead = entry.SpeedOver(choice.Winner)
            where entry != choice.Winner && lead.Low > 1
            orderby lead.Value descending
            select $"{choice.Job.Label}: {entry.AdvisedName} is {Numbers.Ratio(lead)} as fast as the choice.";
        IEnumerable<string> oneProvider =
            from choice in choices.Reverse()
            let next = choice.Ranking.RunnerUp?.Contender
            where next is not null && choice.Job.Entries.Count(entry => entry.Contender.Cipher == next.Cipher) == 1
            where CipherCatalog.BuiltIn.Find(next.Cipher.Algorithm)?.Providers.Count > 1
            select $"{choice.Job.Label}: {next.Title} ran only on {next.Provider}, so its place may show that provider "
                + "and not the cipher. Add -p all.";
        IEnumerable<string> unranked =
            from choice in choices
            let absent = choice.Job.Scenario.Contenders.Except(choice.Job.Entries.Select(entry => entry.Contender))
                .Where(other => other.Standing <= choice.Winner.Standing && other.ProviderCaveat is null).ToList()
            where absent.Count > 0
            select $"{choice.Job.Label}: unranked, with no figure: {Words.Listed(absent.Select(other => other.Name), 3)}.";
        return new[] { unsealed, unauthenticated, unranked, passedOver, oneProvider }.SelectMany(notes => notes.Take(1));
    }

    private static Block[] WhatToAvoid(SweepView sweep)
    {
        string[] lines =
        [
            .. from contender in sweep.Contenders
               where !contender.IsSound
               group contender.Title by (contender.Standing, Reason: contender.Example.StandingReason) into alike
               select PlainText.Clean($"{Words.Listed(alike)} ({Standings.Label(alike.Key.Standing)}): {alike.Key.Reason}"),
        ];
        return lines.Length == 0 ? [] : [new Callout(Tone.Bad, "Not for new data, however fast", string.Join('\n', lines))];
    }
}
