using System.CommandLine;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Common;

/// <summary>Words a command line that doesn't parse.</summary>
internal static class UsageErrors
{
    public static InputException Describe(ParseResult parsed)
    {
        Command command = parsed.CommandResult.Command;
        string help = $"See '{string.Join(' ', Lineage(command).Reverse())} --help'.";
        IEnumerable<string> subcommands = command.Subcommands.Select(known => known.Name);
        string? option = parsed.UnmatchedTokens.FirstOrDefault(token => token.StartsWith('-') && token.Length > 1);

        return parsed.UnmatchedTokens switch
        {
            [var word, ..] when subcommands.Any() && word != option => Names.Unknown("command", word, subcommands),
            _ when option is not null => UnknownOption(command, option),
            [] when subcommands.Any() => new InputException($"Name a command: {string.Join(", ", subcommands)}. {help}"),
            _ => new InputException($"{parsed.Errors[0].Message} {help}"),
        };
    }

    /// <summary>Refuses an unknown option that the parser took for one of a command's paths.</summary>
    public static void RequirePaths(Command command, IEnumerable<string> paths)
    {
        if (paths.FirstOrDefault(path => path is ['-', _, ..] && !Path.Exists(path)) is { } option)
        {
            throw UnknownOption(command, option);
        }
    }

    private static InputException UnknownOption(Command command, string option) =>
        Names.Unknown("option", option, command.Options.Select(known => known.Name).Append("--help").Distinct());

    private static IEnumerable<string> Lineage(Command? command)
    {
        for (; command is not null; command = command.Parents.OfType<Command>().FirstOrDefault())
        {
            yield return command.Name;
        }
    }
}
