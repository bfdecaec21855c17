using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports;

/// <summary>A result's figures as table cells and words. No result, or no figure, gives a dash.</summary>
internal static class Cells
{
    public static Estimate TimeOf(TimedResult result) =>
        new(result.MedianNs!.Value, result.LowNs ?? result.MedianNs.Value, result.HighNs ?? result.MedianNs.Value);

    /// <summary>Gives MB/s, or null for an empty input.</summary>
    public static Estimate? RateOf(double bytes, Estimate nanoseconds)
    {
        double scaled = bytes * 1e9 / ByteSize.MB;
        return bytes > 0 ? new Estimate(scaled / nanoseconds.Value, scaled / nanoseconds.High, scaled / nanoseconds.Low) : null;
    }

    public static Cell Time(Estimate time) =>
        new(Numbers.Duration(time.Value), time.Value) { Detail = time.High > time.Low ? Numbers.DurationInterval(time) : null };

    public static Cell Time(TimedResult? result) => result is null ? Cell.Missing : Time(TimeOf(result));

    /// <summary>Gives the time with its interval as a percentage, which is narrower.</summary>
    public static Cell BriefTime(TimedResult? result) =>
        Time(result) is { Detail: not null } cell ? cell with { Detail = Numbers.Margin(TimeOf(result!)) } : Time(result);

    public static Cell Rate(CaseResult? result) => Cell.Of(result?.MegabytesPerSecond, Numbers.Plain);

    public static Cell Bytes(long? bytes) => Cell.Of(bytes, ByteSize.Format);

    /// <summary>Gives a ratio of speeds. Every ratio in a sweep's report is one, so above 1 is always faster.</summary>
    public static Cell AsFast(Estimate ratio) =>
        new($"{Numbers.Ratio(ratio.Value)} as fast", ratio.Value) { Detail = Numbers.RatioInterval(ratio) };

    public static Cell Ratio(Estimate ratio) =>
        new(Numbers.Ratio(ratio.Value), ratio.Value) { Detail = Numbers.RatioInterval(ratio) };

    public static string Expansion(double ratio) => Numbers.Fixed(ratio, 3) + "×";

    public static Cell Expansion(CaseResult? result) => Cell.Of(result?.Expansion, Expansion) with
    {
        Detail = result?.CiphertextBytes - result?.PlaintextBytes is { } added ? Added(added) : null,
    };

    public static string Added(double bytes) => (bytes < 0 ? "−" : "+") + ByteSize.Format(Math.Abs(bytes));

    public static string Verb(Direction direction) => direction == Direction.Encrypt ? "Encrypt" : "Decrypt";

    public static string Noun(Direction direction) => direction == Direction.Encrypt ? "Encryption" : "Decryption";
}
