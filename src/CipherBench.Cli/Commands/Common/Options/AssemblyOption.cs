using System.CommandLine;

namespace CipherBench.Cli.Commands.Common.Options;

/// <summary><c>--assembly</c>: a user's own ciphers in .NET.</summary>
internal sealed class AssemblyOption : Option<string[]>
{
    public AssemblyOption()
        : base("--assembly")
    {
        HelpName = "FILE";
        Description = "Add the ciphers in your plug-in, which is a .NET assembly. May be repeated.";
    }

    public IReadOnlyList<string> Paths(ParseResult arguments) => arguments.GetValue(this) ?? [];
}
