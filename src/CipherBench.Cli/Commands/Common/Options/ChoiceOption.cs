using System.CommandLine;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Common.Options;

/// <summary>An option that takes one of an enum's words. The default is its first member.</summary>
internal sealed class ChoiceOption<T> : Option<string>
    where T : struct, Enum
{
    public ChoiceOption(string name, string description)
        : base(name)
    {
        (HelpName, Description) = (string.Join('|', Names.All<T>()), $"{description} Default: {Names.Of(default(T))}.");
    }

    public T Read(ParseResult arguments) =>
        arguments.GetValue(this) is { } typed ? Names.Parse<T>(typed, $"{Name} value") : default;
}
