using System.CommandLine;
using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Study.Reports;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Study;

/// <summary><c>study list</c>: the built-in studies and their claims.</summary>
internal sealed class StudyListCommand()
    : ToolCommand("list", "Show the built-in studies and their claims.", "cipherbench study list")
{
    public override ExitCode Run(ParseResult arguments, CancellationToken cancellation)
    {
        TerminalWriter.Write(StudyReport.Listing(StudyLibrary.BuiltIn(ToolCatalog.Load([]))), Terminal.Out);
        return ExitCode.Done;
    }
}
