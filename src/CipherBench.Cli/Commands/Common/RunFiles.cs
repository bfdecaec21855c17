using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Commands.Common;

/// <summary>The files that are made from a sweep's or a study's results.</summary>
internal static class RunFiles
{
    public static string[] Names => [ResultsCsv.Name, ReportWriter.HtmlName, ReportWriter.MarkdownName];

    public static void Write(IReadOnlyList<RunResults> runs, Document report, string folder)
    {
        ResultsCsv.Write(Path.Combine(folder, ResultsCsv.Name), runs);
        ReportWriter.Write(report, folder);
    }

    public static void RemoveEarlier(string folder)
    {
        // The folder may have been deleted during the run.
        Disk.CreateFolder(folder);
        File.Delete(Path.Combine(folder, ResultsCsv.Name));
        ReportWriter.RemoveEarlier(folder);
    }
}
