using CipherBench.Common;

namespace CipherBench.Measurement.Plans;

/// <summary>All the files that a sample was drawn from.</summary>
internal sealed record Population(int Files, long Bytes);

/// <summary>The user's files that are to be timed, smallest first.</summary>
/// <param name="Files">The inputs.</param>
/// <param name="SampledFrom">What they stand for, or null if they are all of the files.</param>
internal sealed record UserInputs(IReadOnlyList<BenchmarkInput> Files, Population? SampledFrom)
{
    public const int MaxFiles = 1000;
    public const int MaxFilesToSample = 1_000_000;

    /// <summary>Takes all the files that the paths stand for, or a sample of them, and refuses any that can't be timed.</summary>
    public static UserInputs Collect(IEnumerable<string> paths, int? sample = null)
    {
        int limit = sample is null ? MaxFiles : MaxFilesToSample;
        FoundFile[] found = FileSearch.Find(paths, limit + 1);
        if (found.Length > limit)
        {
            throw new InputException(
                $"The inputs hold more than {limit} files. "
                + (sample is null ? "Add --sample 10 to time ten that follow their sizes." : "Name a smaller folder."));
        }

        return sample < found.Length
            ? new(Named(Sample(found, sample.Value)), new Population(found.Length, found.Sum(file => file.Bytes)))
            : new(Named(found), null);
    }

    /// <summary>Splits the files by size into groups of equal count, and takes the one nearest each group's mean size.</summary>
    /// <remarks>That keeps the balance between cost per file and cost per byte, which is what decides a ranking.</remarks>
    private static IEnumerable<FoundFile> Sample(FoundFile[] files, int count) =>
        from entry in files.OrderBy(file => file.Bytes).Index()
        group entry.Item by (long)entry.Index * count / files.Length into alike
        let mean = alike.Average(file => file.Bytes)
        select alike.MinBy(file => Math.Abs(file.Bytes - mean));

    private static BenchmarkInput[] Named(IEnumerable<FoundFile> files)
    {
        HashSet<string> taken = [];
        BenchmarkInput ToInput(FoundFile file)
        {
            string name = BenchmarkInput.LooksGenerated(file.Name) ? $"./{file.Name}" : file.Name;
            for (int copy = 2; !taken.Add(name); copy++)
            {
                name = $"{file.Name} ({copy})";
            }

            return new BenchmarkInput(name, FileSearch.Measure(file.Path), null, Path.GetFullPath(file.Path));
        }

        return [.. files.Select(ToInput).OrderBy(input => input.Bytes)];
    }
}
