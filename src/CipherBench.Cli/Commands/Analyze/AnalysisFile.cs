using CipherBench.Cli.Commands.Analyze.Avalanche;
using CipherBench.Cli.Commands.Analyze.Files;
using CipherBench.Cli.Commands.Analyze.Images;
using CipherBench.Cli.Commands.Analyze.Reports;
using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Analyze.Strength;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform;

namespace CipherBench.Cli.Commands.Analyze;

/// <summary>Loads the results.json of an analysis, but only if its report can be built from it.</summary>
internal static class AnalysisFile
{
    // Far past any real figure, and small enough for a chart to do sums with.
    private const double LargestNumber = 1e100;

    /// <summary>Checks saved results, and gives the step that writes their report to a folder and prints its summary.</summary>
    public static Action<string> PublisherOf(SavedResults saved)
    {
        AnalysisResults results = Parse(saved);
        var report = AnalysisReport.For(results);
        return folder =>
        {
            report.Write(folder);
            TerminalWriter.Write(report.Summary(), Terminal.Out);
        };
    }

    /// <summary>Tells whether saved results hold pictures or counts of a user's own data.</summary>
    public static bool ShowsInput(SavedResults saved) => saved.IsAnalysis && Parse(saved).ShowsInput();

    public static AnalysisResults Parse(SavedResults saved)
    {
        T Read<T>()
            where T : AnalysisResults => saved.Parse<T>(
            results => results.IsWellFormed() ? results : throw new InvalidDataException("its parts don't fit together"),
            LargestNumber);

        return Names.Parse<AnalysisKind>(saved.Kind ?? "", "kind of analysis") switch
        {
            AnalysisKind.Strength => Read<StrengthResults>(),
            AnalysisKind.Avalanche => Read<AvalancheResults>(),
            AnalysisKind.File => Read<FileResults>(),
            AnalysisKind.EncryptedImage => Read<EncryptedImageResults>().WithoutVerdictsOnLossyFiles(),
            _ => Read<ImageResults>(),
        };
    }
}
