using System.CommandLine;

namespace CipherBench.Cli.Commands.Common;

/// <summary>A command that does something: options in, one call, output out.</summary>
/// <param name="name">The word that people type.</param>
/// <param name="description">One sentence for the help.</param>
/// <param name="examples">Whole command lines that end the help.</param>
internal abstract class ToolCommand(string name, string description, params string[] examples) : Command(name, description)
{
    public IReadOnlyList<string> Examples { get; } = examples;

    /// <summary>
    /// Does the work. Throw an <see cref="InputException"/> for bad input, and let cancellation throw. Ctrl+C
    /// cancels the token; the process ends soon after even if the work doesn't return.
    /// </summary>
    public abstract ExitCode Run(ParseResult arguments, CancellationToken cancellation);
}
