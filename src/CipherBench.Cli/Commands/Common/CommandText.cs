using System.CommandLine;

namespace CipherBench.Cli.Commands.Common;

/// <summary>Writes the command line that repeats a run.</summary>
internal static class CommandText
{
    /// <summary>Leaves out where the output went, since a repeat must not overwrite it.</summary>
    public static string Of(ParseResult arguments)
    {
        var words = new List<string> { "cipherbench" };
        for (int i = 0; i < arguments.Tokens.Count; i++)
        {
            bool isOption = arguments.Tokens[i].Type == System.CommandLine.Parsing.TokenType.Option;
            string word = arguments.Tokens[i].Value;
            if (isOption && word is ("-o" or "--output"))
            {
                i++;
            }
            else if (!(isOption && word == "--force"))
            {
                words.Add(Quote(word));
            }
        }

        return string.Join(' ', words);
    }

    public static string Quote(string word)
    {
        if (word.Length > 0 && word.All(letter => char.IsLetterOrDigit(letter) || "-_.,/:%=+@".Contains(letter)))
        {
            return word;
        }

        return OperatingSystem.IsWindows() ? $"\"{word}\"" : $"'{word.Replace("'", @"'\''", StringComparison.Ordinal)}'";
    }
}
