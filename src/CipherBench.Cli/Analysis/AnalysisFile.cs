using CipherBench.Cli.Analysis.Avalanche;
using CipherBench.Cli.Analysis.Files;
using CipherBench.Cli.Analysis.Images;
using CipherBench.Cli.Analysis.Reports;
using CipherBench.Cli.Analysis.Results;
using CipherBench.Cli.Analysis.Strength;
using CipherBench.Cli.CommandLine;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Results;
using CipherBench.Cli.Values;

namespace CipherBench.Cli.Analysis;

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
