using System.Runtime.CompilerServices;

namespace CipherBench;

/// <summary>Names appear in command lines, file headers and file names, so they keep to a plain alphabet.</summary>
internal static class CatalogName
{
    private const int MaxLength = 40;

    public static string Check(string name, [CallerArgumentExpression(nameof(name))] string? parameter = null)
    {
        ArgumentException.ThrowIfNullOrEmpty(name, parameter);
        bool plain = name.Length <= MaxLength && name[0] != '-' && name[^1] != '-';
        foreach (char letter in name)
        {
            plain &= char.IsAsciiLetterLower(letter) || char.IsAsciiDigit(letter) || letter == '-';
        }

        return plain
            ? name
            : throw new ArgumentException(
                $"A name has up to {MaxLength} lower-case letters, digits and inner hyphens; '{name}' doesn't fit.", parameter);
    }

    public static bool Matches(string name, string typed) => string.Equals(name, typed, StringComparison.OrdinalIgnoreCase);
}
