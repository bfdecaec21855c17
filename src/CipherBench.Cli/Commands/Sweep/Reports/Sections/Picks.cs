using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>The choice for every size in one table, and what a reader must know before acting on it.</summary>
internal static class Picks
{
    /// <summary>Up to here, opening a file and setting a key take about as long as a fast cipher does.</summary>
    private const long SmallFile = 16 * ByteSize.KB;

    /// <summary>From here, holding the whole input shows beside the runtime's own memory.</summary>
    private const long LargeFile = 10 * ByteSize.MB;

    private const double MuchSlower = 2;

    public static IEnumerable<Block> Of(SweepView sweep, int mostRows = int.MaxValue)
    {
        Ranking[] all =
            [.. sweep.Scenarios.SelectMany(scenario => scenario.Answers).Where(ranking => ranking.Choice is not null)];
        string[] notes =
        [
            .. all.Length > mostRows
                ? [$"The report has {Numbers.Count(all.Length - mostRows, "more row")}."]
                : Array.Empty<string>(),
            .. NextChoices(all).Take(2),
            .. FasterLibraries(all).Take(3),
            .. LibraryEffects(all).Take(2),
            .. WholeFiles(all),
            .. SmallFiles(all),
            .. all.Where(ranking => ranking.Choice!.Contender.Standing == StandingLevel.NeedsMac).Take(1).Select(_ =>
                "A cipher that needs a MAC doesn't detect changes. Add a MAC, or measure aes-gcm and chacha20-poly1305."),
        ];
        Block[] list = notes.Length == 0 ? [] : [new BulletList(notes)];
        return all.Length == 0 ? [] : [Table([.. all.Take(mostRows)]), .. list];
    }

    private static Table Table(Ranking[] rankings)
    {
        bool needsWhere = rankings.DistinctBy(ranking => ranking.Label).Count() < rankings.Length
            || rankings.DistinctBy(ranking => ranking.Scenario.Conditions.With(Condition.Io, default(IoStyle))).Count() > 1;
        Cell[] Row(Ranking ranking)
        {
            (Contender chosen, Entry? next) = (ranking.Choice!.Contender, ranking.RunnerUp);
            bool isClose = next?.IsWithinNoiseOf(ranking.Choice) == true;
            return
            [
                .. needsWhere ? [ranking.Scenario.Name] : Array.Empty<Cell>(),
                ranking.Label,
                new(chosen.AdvisedName, Tone: Standings.ToneOf(chosen.Standing)),
                next is null ? Cell.Missing : Cells.Ratio(ranking.Choice.SpeedOver(next)),
                next is null ? Cell.Missing : isClose ? new Cell("too close", Tone: Tone.Warning) : "clear",
            ];
        }

        return new Table(
            "answer",
            "The fastest safe choice",
            [.. needsWhere ? ["Where"] : Array.Empty<Column>(), "For", Column.Prose("Choice"), Column.Number("Lead"), "Call"],
            [.. rankings.Select(Row)])
        {
            Note = $"The lead is its speed over the next choice's, to {rankings[0].Job}, with a 95% interval.",
        };
    }

    private static IEnumerable<string> NextChoices(Ranking[] rankings) =>
        from ranking in rankings
        where ranking.RunnerUp is not null
        group ranking by ranking.RunnerUp!.Contender into alike
        select $"The next choice{Where([.. alike], rankings)} is {alike.Key.AdvisedName}.";

    /// <summary>Names each library that is clearly faster at the chosen cipher, where its lead is largest.</summary>
    private static IEnumerable<string> FasterLibraries(Ranking[] rankings) =>
        from ranking in rankings
        from entry in ranking.Entries
        where entry.Contender.Cipher == ranking.Choice!.Contender.Cipher && entry.Contender.ProviderCaveat is not null
        let lead = entry.SpeedOver(ranking.Choice!)
        where entry != ranking.Choice && lead.Low > 1
        group (ranking, entry, lead) by entry.Contender.ProviderCaveat into alike
        let best = alike.MaxBy(one => one.lead.Value)
        let providers = alike.Select(one => one.entry.Contender.Provider).Distinct().ToList()
        select $"{Words.Listed(providers)} can be faster at the chosen cipher: {best.entry.Contender.Provider} is "
            + $"{Numbers.Ratio(best.lead)} as fast on {best.ranking.Label}. "
            + (best.entry.Contender.IsNative
                ? "Native libraries aren't picked, since the tool binds them for measurement only."
                : $"It isn't picked, because it is {alike.Key}.");

    /// <summary>Warns where a gap between two ciphers is, or may be, a gap between two libraries.</summary>
    private static IEnumerable<string> LibraryEffects(Ranking[] rankings) =>
        from ranking in rankings.Reverse()
        from entry in ranking.Rivals.Prepend(ranking.Choice!)
        let algorithm = CipherCatalog.BuiltIn.Find(entry.Contender.Cipher.Algorithm)
        where algorithm?.DefaultProvider.Name == entry.Contender.Provider && algorithm!.Providers.Count > 1
        let fastest = ranking.Rivals.Prepend(ranking.Choice!).First(other => other.Contender.Cipher == entry.Contender.Cipher)
        let isAlone = ranking.Entries.Count(other => other.Contender.Cipher == entry.Contender.Cipher) == 1
        where isAlone ? entry != ranking.Choice : fastest.SpeedOver(entry).Low > MuchSlower
        group (ranking, entry, fastest, isAlone) by entry.Contender into alike
        let one = alike.First()
        select one.isAlone
            ? $"{alike.Key.Title} ran only on {alike.Key.Provider}, so its place may show that library "
                + "and not the cipher. Add -p all."
            : $"The library matters: on {one.ranking.Label}, {alike.Key.Title} from {one.fastest.Contender.Provider} is "
                + $"{Numbers.Ratio(one.fastest.SpeedOver(one.entry).Value)} as fast as from its default, {alike.Key.Provider}.";

    private static IEnumerable<string> WholeFiles(Ranking[] rankings) => (
        from ranking in rankings
        where ranking.Scenario.Conditions.Get(Condition.Io) is IoStyle.File or IoStyle.Disk
        from part in ranking.Choice!.Parts
        where CipherCatalog.BuiltIn.Find(part.Algorithm)?.HoldsWholeMessage == true && part.PlaintextBytes >= ByteSize.MB
        orderby part.PlaintextBytes descending, part.PeakWorkingSetBytes descending
        let cost = part is { PlaintextBytes: >= LargeFile, PeakWorkingSetBytes: { } peak }
            ? $": {ByteSize.Format(peak)} for {ByteSize.Format(part.PlaintextBytes)}"
            : ""
        select $"{part.Title} holds the whole file in memory{cost}. For large files use the sealed format "
            + "('cipherbench encrypt', or SealedFormat), which streams; --io sealed times it.").Take(1);

    private static IEnumerable<string> SmallFiles(Ranking[] rankings)
    {
        string[] small =
        [
            .. from ranking in rankings
               where ranking.Scenario.Conditions.Get(Condition.Io) != IoStyle.Memory
                   && ranking.Inputs is [{ Bytes: <= SmallFile }]
               select ByteSize.Format(ranking.Inputs[0].Bytes),
        ];
        return small.Length == 0
            ? []
            : [$"Inputs of {Words.Listed(small)} were timed as files, so much of their time is opening the file "
                + "and setting the key. Messages (--io memory) keep their key."];
    }

    private static string Where(Ranking[] some, Ranking[] all) =>
        some.Length == all.Length ? "" : $" for {Words.Listed(some.Select(ranking => ranking.Label), 3)}";
}
