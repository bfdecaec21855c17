using System.CommandLine;
using CipherBench.Cli.Infrastructure;
using CipherBench.Measurement;
using CipherBench.Measurement.Studies;
using CipherBench.Reporting.Rendering;
using CipherBench.Reporting.Studies;

namespace CipherBench.Cli.Commands;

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
