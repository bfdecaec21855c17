using System.Text.Json;
using Fastenshtein;

namespace CipherBench.Cli.Model.Values;

/// <summary>The words that people type for a choice. An enum's word is its member's name in kebab case.</summary>
internal static class Names
{
    private const int LongestEcho = 60;

    public static string Of<T>(T value)
        where T : struct, Enum => JsonNamingPolicy.KebabCaseLower.ConvertName(value.ToString());

    public static IEnumerable<string> All<T>()
        where T : struct, Enum => Enum.GetValues<T>().Select(Of);

    /// <summary>Reads a choice, ignoring case. <paramref name="what"/> names it in the error, as in "I/O style".</summary>
    public static T Parse<T>(string text, string what)
        where T : struct, Enum
    {
        string word = Find(text, All<T>(), what);
        return Enum.GetValues<T>().First(value => Of(value) == word);
    }

    /// <summary>Gives the accepted name that was typed, ignoring case.</summary>
    public static string Find(string text, IEnumerable<string> accepted, string what) =>
        accepted.FirstOrDefault(name => name.Equals(text.Trim(), StringComparison.OrdinalIgnoreCase))
        ?? throw Unknown(what, text, accepted);

    /// <summary>Makes the error for a name that isn't known, with the one meant or the nearest, and all that are.</summary>
    public static InputException Unknown(string what, string typed, IEnumerable<string> accepted, string? meant = null)
    {
        string[] names = [.. accepted];
        string hint = (meant ?? Nearest(typed, names)) is { } nearest ? $" Did you mean '{nearest}'?" : "";
        return new InputException($"Unknown {what} '{Shorten(typed)}'.{hint} Accepted: {string.Join(", ", names)}.");
    }

    /// <summary>Gives the name that was probably meant, or null if none is close.</summary>
    private static string? Nearest(string typed, IEnumerable<string> names)
    {
        string word = Shorten(typed).ToLowerInvariant();
        return names
            .Select(name => (Name: name, Distance: Levenshtein.Distance(word, name.ToLowerInvariant())))
            .Where(match => match.Distance <= Math.Clamp(word.Length - 1, 1, 2)
                || (word.Length >= 3 && match.Name.StartsWith(word, StringComparison.OrdinalIgnoreCase)))
            .OrderBy(match => match.Distance)
            .Select(match => match.Name)
            .FirstOrDefault();
    }

    /// <summary>Cuts text that is echoed in an error down to a readable length.</summary>
    public static string Shorten(string text) => text.Length <= LongestEcho ? text : text[..LongestEcho] + "...";
}
