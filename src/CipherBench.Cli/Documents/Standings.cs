using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Documents;

/// <summary>How every report words and colours an algorithm's standing.</summary>
internal static class Standings
{
    /// <summary>Gives a case's standing. The sealed format brings its own MAC.</summary>
    public static StandingLevel Of(CaseResult result) =>
        result.Standing == StandingLevel.NeedsMac && result.Conditions.Get(Condition.Io) == IoStyle.Sealed
            ? StandingLevel.Recommended
            : result.Standing;

    public static string Label(StandingLevel level) => level switch
    {
        StandingLevel.Recommended => "recommended",
        StandingLevel.NeedsMac => "needs a MAC",
        StandingLevel.Legacy => "legacy",
        StandingLevel.Unreviewed => "unreviewed",
        _ => "insecure",
    };

    public static Tone ToneOf(StandingLevel level) => level switch
    {
        StandingLevel.Recommended => Tone.Good,
        StandingLevel.NeedsMac => Tone.Warning,
        _ => Tone.Bad,
    };

    /// <summary>Says whether new data may be entrusted to a cipher, with a MAC if it needs one.</summary>
    public static bool IsSound(StandingLevel level) => level is StandingLevel.Recommended or StandingLevel.NeedsMac;

    public static Cell CellOf(StandingLevel level) => new(Label(level), (int)level, ToneOf(level));
}
