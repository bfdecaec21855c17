using System.CommandLine;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Common.Options;

/// <summary>An option that takes a comma-separated list, and may be repeated.</summary>
internal sealed class ListOption : Option<string[]>
{
    public ListOption(string name, string helpName, string description, params string[] aliases)
        : base(name, aliases)
    {
        (HelpName, Description) = (helpName, description);
    }

    /// <summary>Gives the distinct values in the order typed, or the defaults if the option is absent.</summary>
    public IReadOnlyList<T> Read<T>(ParseResult arguments, Func<string, T> parse, params IEnumerable<T> defaults)
    {
        if (arguments.GetValue(this) is not { Length: > 0 } typed)
        {
            return [.. defaults];
        }

        string[] items = [.. typed.SelectMany(
            list => list.Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries))];
        return items.Length > 0
            ? [.. items.Select(parse).Distinct()]
            : throw new InputException($"{Name} needs a value: {HelpName}.");
    }

    /// <summary>Reads a list of an enum's words. The default is its first member.</summary>
    public IReadOnlyList<T> ReadChoices<T>(ParseResult arguments)
        where T : struct, Enum => Read(arguments, text => Names.Parse<T>(text, $"{Name} value"), default(T));
}
