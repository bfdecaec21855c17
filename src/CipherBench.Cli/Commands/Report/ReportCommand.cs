using System.CommandLine;
using CipherBench.Cli.Commands.Analyze;
using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Common.Options;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Commands.Study;
using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Commands.Report;

internal sealed class ReportCommand : ToolCommand
{
    private readonly Argument<string[]> _results = new("RESULTS")
    {
        Arity = ArgumentArity.OneOrMore,
        Description = "A results.json, its folder, or a folder of such folders.",
    };

    private readonly Option<bool> _tables = new("--tables") { Description = "Print a sweep's tables after its answer." };
    private readonly OutputOptions _output;

    public ReportCommand()
        : base(
            "report",
            "Rebuild the reports from saved results, or set several machines' results side by side.",
            "cipherbench report laptop/results.json -o laptop-report",
            "cipherbench report linux windows macos -o fleet")
    {
        Add(_results);
        Add(_tables);
        _output = new OutputOptions(this);
    }

    public override ExitCode Run(ParseResult arguments, CancellationToken cancellation)
    {
        string[] files = SavedRuns.Find(arguments.GetRequiredValue(_results));

        // Read once, since it may be a pipe.
        SavedResults? only = files is [var file] ? SavedResults.Open(file) : null;
        Action<string> publish = only is { IsAnalysis: true }
            ? AnalysisFile.PublisherOf(only)
            : PublisherOf(only is null ? SavedRuns.Load(files) : [ResultsFile.Parse(only)], arguments.GetValue(_tables));
        cancellation.ThrowIfCancellationRequested();

        using OutputFolder folder = _output.Claim(arguments, "report", RunFiles.Names);
        KeepResults(only, folder);
        publish(folder.Path);
        Terminal.Notice($"\nThe report is {folder.PathOf(ReportWriter.HtmlName)}");
        return ExitCode.Done;
    }

    // Several runs are set side by side as sweeps, whether they are studies or not.
    private static Action<string> PublisherOf(IReadOnlyList<RunResults> runs, bool tables) =>
        runs is [{ Studies.Count: > 0 } study]
        ? folder => StudyOutput.Publish(study, folder)
        : folder => SweepOutput.Publish(runs, folder, tables);

    /// <summary>
    /// Puts a single run's results beside its report. Even --force replaces only what can be rebuilt, never measurements.
    /// </summary>
    private static void KeepResults(SavedResults? only, OutputFolder folder)
    {
        string path = folder.PathOf(SavedResults.FileName);
        if (Path.Exists(path))
        {
            if (only is null || !only.Text.Span.SequenceEqual(SavedResults.ReadText(path).Span))
            {
                throw new InputException(
                    $"'{folder.Path}' holds other measurements, which this report wouldn't match. Choose another folder.");
            }
        }
        else if (only is not null)
        {
            AtomicFile.Write(path, only.Text.Span, ownerOnly: AnalysisFile.ShowsInput(only));
        }
    }
}
