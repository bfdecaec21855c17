using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Commands.Report;

/// <summary>Finds, loads and names the results that one report is built from.</summary>
internal static class SavedRuns
{
    public const int MaxFiles = 100;
    public const int MaxCases = JsonLimits.MaxItems;

    /// <summary>Lists the results files that some files and folders stand for.</summary>
    public static string[] Find(IEnumerable<string> paths) =>
        [.. paths.SelectMany(Expand).DistinctBy(file => file.Length == 0 ? file : Path.GetFullPath(file))];

    /// <summary>Loads several runs. One that has no label is named after its file or folder.</summary>
    public static IReadOnlyList<RunResults> Load(string[] files)
    {
        if (files.Length > MaxFiles)
        {
            throw new InputException(
                $"A report takes up to {MaxFiles} results files, and these are {files.Length}. Split them.");
        }

        List<RunResults> runs = [];
        foreach (string file in files)
        {
            RunResults run = ResultsFile.Load(file);
            string label = run.Machine.Label ?? NameOf(file);
            runs.Add(run with { Machine = run.Machine with { Label = label } });
            if (runs.Sum(loaded => loaded.Cases.Count) > MaxCases)
            {
                throw new InputException(
                    $"A report takes up to {MaxCases} cases, and '{file}' goes past that. Split the files.");
            }
        }

        return runs;
    }

    private static string[] Expand(string path)
    {
        if (!Directory.Exists(path))
        {
            return [path];
        }

        string[] folders = File.Exists(Path.Combine(path, SavedResults.FileName)) ? [path] : Directory.GetDirectories(path);
        string[] found =
            [.. folders.Order(StringComparer.Ordinal).Select(one => Path.Combine(one, SavedResults.FileName)).Where(File.Exists)];
        return found.Length > 0
            ? found
            : throw new InputException(
                $"Neither '{path}' nor a folder directly in it holds a {SavedResults.FileName}. Name the output of a sweep.");
    }

    private static string NameOf(string file) =>
        Path.GetFileName(file) == SavedResults.FileName
            ? new FileInfo(file).Directory!.Name
            : Path.GetFileNameWithoutExtension(file);
}
