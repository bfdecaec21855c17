using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Inputs;

/// <summary>The user's files that are to be timed, smallest first.</summary>
/// <param name="Files">The inputs.</param>
/// <param name="SampledFrom">What they stand for, or null if they are all of the files.</param>
internal sealed record UserInputs(IReadOnlyList<BenchmarkInput> Files, Population? SampledFrom)
{
    public const int MaxFiles = 1000;
    public const int MaxFilesToSample = 1_000_000;

    /// <summary>Takes the files that the paths stand for, and refuses any that can't be timed.</summary>
    /// <param name="paths">Files and folders.</param>
    /// <param name="sample">The most files to take, or null for all.</param>
    /// <param name="isOutput">Tells a folder that holds the tool's own output, which a search doesn't go into.</param>
    public static UserInputs Collect(IEnumerable<string> paths, int? sample = null, Predicate<string>? isOutput = null)
    {
        int limit = sample is null ? MaxFiles : MaxFilesToSample;
        FoundFile[] found = Named(new FileSearch(limit + 1, isOutput ?? (_ => false)).Find(paths));
        if (found.Length > limit)
        {
            throw new InputException(
                $"The inputs hold more than {limit} files. Name fewer"
                + (sample is null ? ", or give a sweep --sample 10 to time ten that stand for them all." : "."));
        }

        return sample < found.Length
            ? new(
                BySize(SizeSample.Choose(found, sample.Value).Select(pick => ToInput(pick.File, pick.StandsFor))),
                new Population(found.Length, found.Sum(file => file.Bytes)))
            : new(BySize(found.Select(file => ToInput(file, standsFor: null))), SampledFrom: null);
    }

    /// <summary>A name identifies a file across runs, so files that share one go by their paths, whatever their order.</summary>
    private static FoundFile[] Named(FoundFile[] files)
    {
        var uses = files.CountBy(file => file.Name).ToDictionary();
        HashSet<string> taken = [];
        string NameOf(FoundFile file)
        {
            string name = uses[file.Name] > 1 ? file.Path.Replace(Path.DirectorySeparatorChar, '/') : file.Name;
            while (BenchmarkInput.LooksGenerated(name) || !taken.Add(name))
            {
                name = $"./{name}";
            }

            return name;
        }

        return [.. files.OrderBy(file => file.Path, StringComparer.Ordinal).Select(file => file with { Name = NameOf(file) })];
    }

    private static BenchmarkInput ToInput(FoundFile file, int? standsFor) =>
        new(file.Name, FileSearch.Measure(file.Path), null, Path.GetFullPath(file.Path)) { StandsFor = standsFor };

    private static BenchmarkInput[] BySize(IEnumerable<BenchmarkInput> inputs) => [.. inputs.OrderBy(input => input.Bytes)];
}
