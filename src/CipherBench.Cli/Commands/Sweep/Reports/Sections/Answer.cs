using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner;
using MathNet.Numerics.Statistics;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>What to use, by how much and how surely, and what not to use.</summary>
internal static class Answer
{
    private const int MostRowsOnAScreen = 12;

    public static IEnumerable<Block> Of(SweepView sweep, bool brief = false)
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

        Ranking[] rankings = [.. sweep.Scenarios.SelectMany(scenario => scenario.Rankings)];
        if (sweep.Cases.All(result => result.Status != CaseStatus.Ok))
        {
            yield return new Callout(Tone.Warning, "Nothing was measured", "No case finished, so there is no answer.");
        }
        else if (rankings.All(ranking => ranking.Choice is null))
        {
            yield return new Callout(
                Tone.Warning,
                "No recommendation",
                "No cipher that is safe for new data has a figure here. Measure aes-gcm and chacha20-poly1305 to get one.");
        }
        else
        {
            IEnumerable<Block> details = !brief && sweep.Scenarios is [var only] ? Choices(only) : [];
            foreach (Block block in details.Concat(Picks.Of(sweep, brief ? MostRowsOnAScreen : int.MaxValue)))
            {
                yield return block;
            }
        }

        if (WhatToAvoid(sweep, brief) is { } avoid)
        {
            yield return avoid;
        }
    }

    public static IEnumerable<Block> Choices(Scenario scenario) =>
        scenario.Rankings.Where(ranking => ranking.Choice is not null).Select(ranking => new Callout(
            ranking.Choice!.Contender is { Standing: StandingLevel.Recommended, ProviderCaveat: null }
                ? Tone.Good
                : Tone.Warning,
            $"{ranking.Name}: {ranking.Choice.Contender.AdvisedName}",
            string.Join('\n', Reasons(ranking, ranking.Choice).Select(PlainText.Clean))));

    /// <summary>Says how to settle close calls, if there can be any.</summary>
    public static IEnumerable<Block> HowSure(SweepView sweep)
    {
        int? rounds = sweep.Cases.Where(result => result.Status == CaseStatus.Ok).Min(result => (int?)result.SamplesNs.Count);
        if (rounds is null || sweep.Contenders.Count + sweep.Scenarios.Count < 3)
        {
            return [];
        }

        string margin = Numbers.Percent(RoundFigures.SingleRoundMargin);
        string doubt = rounds == 1
            ? $"One round can't show the noise between processes, so a difference under {margin} is too close to call."
            : $"Intervals come from {rounds} rounds in fresh processes. A ratio whose interval includes 1 is too close to call.";
        int usual = (int)sweep.Cases.Where(result => result.Status == CaseStatus.Ok)
            .Select(result => (double)result.SamplesNs.Count).Median();
        return [new Paragraph(
            $"The choice is the fastest cipher of the best standing. A range in brackets is a 95% interval. {doubt} "
                + $"To settle a close call, run just those ciphers (-a) "
                + $"with --rounds {Math.Clamp(usual * 4, 10, Plan.MaxRounds)}.",
            Tone.Muted)];
    }

    private static IEnumerable<string> Reasons(Ranking ranking, Entry choice)
    {
        IEnumerable<string> times = ranking.Directions.Select(direction =>
        {
            Entry part = choice.Only(direction);
            string rate = Cells.RateOf(part.Bytes, part.Time) is { } known ? $" ({Numbers.Rate(known.Value)})" : "";
            return $"{Names.Of(direction)}s in {Numbers.Duration(part.Time.Value)}{rate}";
        });
        string subject = ranking.IsEstimate ? "By that estimate it" : "It";
        yield return $"{subject} {string.Join(" and ", times)}. {Lead(ranking, choice)}";

        if (choice.Contender.Standing == StandingLevel.NeedsMac)
        {
            yield return $"{choice.Contender.Example.StandingReason} Add a MAC, whose cost isn't counted here, "
                + "or use an authenticated cipher: aes-gcm or chacha20-poly1305.";
        }

        Entry[] others =
            [.. ranking.Entries.Where(entry => entry != choice && entry != ranking.RunnerUp && entry.Contender.IsSound)];
        ILookup<bool, Entry> close = others.ToLookup(choice.IsWithinNoiseOf);
        if (close[true].Any())
        {
            yield return $"Within noise of it: {Words.Listed(close[true].Select(entry => entry.Contender.AdvisedName), 3)}.";
        }

        if (close[false].FirstOrDefault(entry => entry.Time.Value < choice.Time.Value) is { } faster)
        {
            string mac = faster.Contender.Standing == StandingLevel.NeedsMac ? ", before the cost of the MAC" : "";
            yield return $"{faster.Contender.AdvisedName} is {Numbers.Ratio(faster.SpeedOver(choice))} as fast{mac}.";
        }

        string[] absent = [.. ranking.Scenario.Contenders
            .Where(contender => contender.Standing <= choice.Contender.Standing && contender.ProviderCaveat is null)
            .Select(contender => contender.AdvisedName).Except(ranking.Entries.Select(entry => entry.Contender.AdvisedName))];
        if (absent.Length > 0)
        {
            yield return $"Not ranked, for want of a figure: {Words.Listed(absent, 3)}.";
        }
    }

    private static string Lead(Ranking ranking, Entry choice) => ranking.RunnerUp switch
    {
        null => "No other choice of this standing was measured.",
        var next when choice.IsWithinNoiseOf(next) =>
            $"That is {Numbers.Ratio(choice.SpeedOver(next))} as fast as {next.Contender.AdvisedName}: too close to call.",
        var next => $"That is {Numbers.Ratio(choice.SpeedOver(next))} as fast as the next choice, {next.Contender.AdvisedName}.",
    };

    private static Callout? WhatToAvoid(SweepView sweep, bool brief)
    {
        string[] lines =
        [
            .. from contender in sweep.Contenders
               where !contender.IsSound
               group contender.Title by (contender.Standing, Reason: contender.Example.StandingReason) into alike
               select $"{Words.Listed(alike)} ({Standings.Label(alike.Key.Standing)}): {alike.Key.Reason}",
        ];
        IEnumerable<string> names = sweep.Contenders.Where(one => !one.IsSound)
            .Select(one => $"{one.Title} ({Standings.Label(one.Standing)})");
        lines = brief && lines.Length > 0 ? [$"{Words.Listed(names, 6)}."] : lines;
        return lines.Length == 0
            ? null
            : new Callout(
                Tone.Bad, "Not for new data, however fast", string.Join('\n', lines.Select(PlainText.Clean)));
    }
}
