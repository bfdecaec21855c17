namespace CipherBench.Cli.Model.Values;

/// <summary>Refuses lists of sizes that people mean in more than one way.</summary>
internal static class SizeList
{
    /// <summary>Checks a typed list. "1,5MB" may be 1.5 MB, "1,10,100KB" may be all in KB, and "1,024" one number.</summary>
    public static void RequireClear(string list)
    {
        string[] sizes = list.Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
        bool hasThousands = sizes.Zip(sizes.Skip(1)).Any(pair => IsBare(pair.First) && pair.Second is ['0', _, _]);
        if (hasThousands || FindMissingUnit(sizes) is not null)
        {
            throw new InputException(
                $"'{Names.Shorten(list)}' can be read in more than one way. Give each size its unit, as in 64B,10KB,1MB, "
                + "and write a number without a comma, as in 1.5MB or 1024KB.");
        }
    }

    /// <summary>Gives the first bare number, if a size with a unit comes after it.</summary>
    public static string? FindMissingUnit(string[] sizes)
    {
        string[] rest = [.. sizes.SkipWhile(size => !IsBare(size))];
        return rest.Any(HasUnit) ? rest[0] : null;
    }

    private static bool IsBare(string size) => size.Trim() is [>= '0' and <= '9', ..] && !size.Any(char.IsAsciiLetter);

    private static bool HasUnit(string size) => size.Trim() is [>= '0' and <= '9', ..] && size.Any(char.IsAsciiLetter);
}
