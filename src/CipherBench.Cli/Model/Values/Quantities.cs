using System.Globalization;
using System.Numerics;
using System.Text.RegularExpressions;

namespace CipherBench.Cli.Model.Values;

/// <summary>Numbers and durations as people type them.</summary>
internal static partial class Quantities
{
    private static readonly TimeSpan LongestDuration = TimeSpan.FromHours(24);

    public static int ParseCount(string text, string what, int most) => ParseNumber(text, what, 1, most);

    /// <summary>Reads a number within limits, also written as 1e6.</summary>
    public static T ParseNumber<T>(string text, string what, T least, T most)
        where T : INumber<T> =>
        T.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out T? value) && value >= least && value <= most
            ? value
            : throw new InputException(
                $"{what} takes a {(typeof(T) == typeof(double) ? "" : "whole ")}number from {least} to {most}, "
                + $"not '{Names.Shorten(text)}'.");

    /// <summary>Reads 90, 90s, 500ms, 2m or 1.5h. A bare number is seconds.</summary>
    public static TimeSpan ParseDuration(string text, string what)
    {
        if (Duration().Match(text) is { Success: true } match)
        {
            double unit =
                match.Groups["unit"].Value.ToUpperInvariant() switch { "MS" => 0.001, "M" or "MIN" => 60, "H" => 3600, _ => 1 };
            double seconds = double.Parse(match.Groups["number"].ValueSpan, CultureInfo.InvariantCulture) * unit;
            if (seconds >= 0.001 && seconds <= LongestDuration.TotalSeconds)
            {
                return TimeSpan.FromSeconds(seconds);
            }
        }

        throw new InputException($"{what} takes a time from 1ms to 24h, such as 90s or 5m, not '{Names.Shorten(text)}'.");
    }

    [GeneratedRegex(
        @"^\s*(?<number>[0-9]{1,9}(\.[0-9]{1,9})?)\s*(?<unit>ms|s|m|min|h)?\s*$",
        RegexOptions.IgnoreCase | RegexOptions.CultureInvariant)]
    private static partial Regex Duration();
}
