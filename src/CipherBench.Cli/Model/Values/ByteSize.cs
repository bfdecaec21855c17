using System.Globalization;
using System.Text.RegularExpressions;

namespace CipherBench.Cli.Model.Values;

/// <summary>Sizes as people type and read them. 1 KB is 1,024 bytes, and KiB means the same.</summary>
internal static partial class ByteSize
{
    public const long KB = 1024;
    public const long MB = 1024 * KB;
    public const long GB = 1024 * MB;

    /// <summary>The largest size that can be typed.</summary>
    public const long Largest = 1024 * GB;

    private static readonly (string Name, long Bytes)[] Units = [("TB", Largest), ("GB", GB), ("MB", MB), ("KB", KB), ("B", 1)];

    /// <summary>Reads a size such as 64, 1KB or 2.5 MiB. A fraction of a unit is rounded to the nearest byte.</summary>
    public static long Parse(string text)
    {
        if (Pattern().Match(text) is { Success: true } match)
        {
            decimal number = decimal.Parse(match.Groups["number"].ValueSpan, CultureInfo.InvariantCulture);
            string prefix = match.Groups["prefix"].Value.ToUpperInvariant();
            long unit = Units.Single(candidate => candidate.Name == prefix + "B").Bytes;
            decimal bytes = Math.Round(number * unit);
            if (bytes is >= 1 and <= Largest && (unit > 1 || bytes == number))
            {
                return (long)bytes;
            }
        }

        throw new InputException(
            $"'{Names.Shorten(text)}' is not a size. Give a number with B, KB, MB or GB, from 1 B to 1 TB, such as 64, "
            + "100KB or 2.5MB.");
    }

    /// <summary>Writes a size to three figures, or four from 1,000 up: "1 KB", "2.2 MB", "1023 B".</summary>
    public static string Format(double bytes)
    {
        (string name, long unit) = Units.FirstOrDefault(candidate => bytes >= candidate.Bytes, Units[^1]);
        double number = bytes / unit;
        return number.ToString(number >= 100 ? "0" : number >= 10 ? "0.#" : "0.##", CultureInfo.InvariantCulture) + " " + name;
    }

    /// <summary>Writes a size so that <see cref="Parse"/> gives it back: "1MB", "1025KB", "1000B".</summary>
    public static string FormatExact(long bytes)
    {
        (string name, long unit) = Units.FirstOrDefault(candidate => bytes > 0 && bytes % candidate.Bytes == 0, Units[^1]);
        return (bytes / unit).ToString(CultureInfo.InvariantCulture) + name;
    }

    [GeneratedRegex(@"^\s*(?<number>[0-9]{1,13}(\.[0-9]{1,12})?)\s*((?<prefix>[KMGTkmgt])([Ii]?[Bb])?|[Bb])?\s*$")]
    private static partial Regex Pattern();
}
