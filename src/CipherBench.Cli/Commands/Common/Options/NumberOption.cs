using System.CommandLine;
using System.Numerics;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Common.Options;

/// <summary>An option that takes a number within limits, also written as 1e6.</summary>
internal sealed class NumberOption<T> : Option<string>
    where T : INumber<T>
{
    private readonly (T Standard, T Least, T Most) _range;

    public NumberOption(string name, string description, T standard, T least, T most)
        : base(name)
    {
        (HelpName, Description, _range) = ("N", $"{description} Default: {standard}.", (standard, least, most));
    }

    public T Read(ParseResult arguments) =>
        arguments.GetValue(this) is { } typed ? Quantities.ParseNumber(typed, Name, _range.Least, _range.Most) : _range.Standard;
}
