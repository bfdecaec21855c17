using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports;

/// <summary>A result's figures as table cells and words. No result, or no figure, gives a dash.</summary>
internal static class Cells
{
    private const string TypicalMark = "~";

    public static Estimate TimeOf(TimedResult result) =>
        new(result.MedianNs!.Value, result.LowNs ?? result.MedianNs.Value, result.HighNs ?? result.MedianNs.Value);

    /// <summary>Gives MB/s, or null for an empty input.</summary>
    public static Estimate? RateOf(double bytes, Estimate nanoseconds)
    {
        double scaled = bytes * 1e9 / ByteSize.MB;
        return bytes > 0 ? new Estimate(scaled / nanoseconds.Value, scaled / nanoseconds.High, scaled / nanoseconds.Low) : null;
    }

    public static string TimeNote =>
        $"{TypicalMark} marks a typical time, noise included; any other is from an undisturbed core.";

    /// <summary>Gives the time with its interval as a percentage, and marks a typical time.</summary>
    public static Cell BriefTime(TimedResult? result) => result is null
        ? Cell.Missing
        : new Cell((result.Undisturbed is null ? TypicalMark : "") + Numbers.Duration(result.MedianNs!.Value), result.MedianNs)
        {
            Detail = result.HighNs > result.LowNs ? Numbers.Margin(TimeOf(result)) : null,
        };

    public static Cell Rate(CaseResult? result) => Cell.Of(result?.MegabytesPerSecond, Numbers.Plain);

    public static Cell Bytes(long? bytes) => Cell.Of(bytes, ByteSize.Format);

    /// <summary>Gives a ratio of speeds. Every ratio in a sweep's report is one, so above 1 is always faster.</summary>
    public static Cell AsFast(Estimate ratio) =>
        new($"{Numbers.Ratio(ratio.Value)} as fast", ratio.Value) { Detail = Numbers.RatioInterval(ratio) };

    public static Cell Expansion(CaseResult? result) => result?.CiphertextBytes - result?.PlaintextBytes is { } added
        ? new Cell(Added(added), added) { Detail = result!.Expansion is { } ratio ? $"{Numbers.Fixed(ratio, 3)}×" : null }
        : Cell.Missing;

    public static string Added(double bytes) => (bytes < 0 ? "−" : "+") + ByteSize.Format(Math.Abs(bytes));

    public static string Verb(Direction direction) => direction == Direction.Encrypt ? "Encrypt" : "Decrypt";

    public static string Noun(Direction direction) => direction == Direction.Encrypt ? "Encryption" : "Decryption";
}
