using CipherBench.Analysis.Avalanche;
using CipherBench.Analysis.Files;
using CipherBench.Analysis.Images;
using CipherBench.Analysis.Results;
using CipherBench.Analysis.Strength;
using CipherBench.Common;

namespace CipherBench.Analysis;

/// <summary>Loads the results.json of an analysis, but only if its report can be built from it.</summary>
internal static class AnalysisFile
{
    // Far past any real figure, and small enough for a chart to do sums with.
    private const double LargestNumber = 1e100;

    public static AnalysisResults Parse(SavedResults saved)
    {
        T Accept<T>(T results)
            where T : AnalysisResults =>
            saved.Outline.LargestNumber < LargestNumber && results.IsWellFormed()
                ? results
                : throw new InvalidDataException("its parts don't fit together");

        return Names.Parse<AnalysisKind>(saved.Outline.Kind ?? "", "kind of analysis") switch
        {
            AnalysisKind.Strength => saved.Parse<StrengthResults>(Accept),
            AnalysisKind.Avalanche => saved.Parse<AvalancheResults>(Accept),
            AnalysisKind.File => saved.Parse<FileResults>(Accept),
            _ => saved.Parse<ImageResults>(Accept),
        };
    }
}
