using System.CommandLine;

namespace CipherBench.Cli.Commands.Compare;

/// <summary>The options that set the gate's rule.</summary>
internal sealed class GateOptions
{
    private readonly Option<string> _threshold = new("--threshold") { HelpName = "PERCENT" };
    private readonly Option<bool> _strict = new("--strict");

    public GateOptions(Command command, string when = "")
    {
        _threshold.Description = $"{when}The rise in time or allocation that counts as a regression. Default: 10%.";
        _strict.Description = $"{when}Also fail when the noise is too large to rule a regression out.";
        command.Add(_threshold);
        command.Add(_strict);
    }

    public GateRule Read(ParseResult arguments) =>
        GateRule.Parse(arguments.GetValue(_threshold) ?? "10%") with { IsStrict = arguments.GetValue(_strict) };

    /// <summary>Refuses a wrong value, and options that would have no effect, before a run begins.</summary>
    public void Check(ParseResult arguments, bool isUsed)
    {
        if ((Read(arguments).IsStrict || arguments.GetValue(_threshold) is not null) && !isUsed)
        {
            throw new InputException(
                "--threshold and --strict judge a plug-in against its --baseline. Name one, or leave them out.");
        }
    }
}
