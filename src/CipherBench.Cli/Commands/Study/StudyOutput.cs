using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Study.Reports;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform;

namespace CipherBench.Cli.Commands.Study;

/// <summary>A study's reports, as the other features may use them.</summary>
internal static class StudyOutput
{
    public static void Publish(RunResults run, string folder)
    {
        // First, so that a full disk doesn't cost the verdicts.
        TerminalWriter.Write(StudyReport.Summary(run), Terminal.Out);
        RunFiles.Write([run], StudyReport.Build(run), folder);
    }
}
