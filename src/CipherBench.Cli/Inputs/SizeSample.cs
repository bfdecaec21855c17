namespace CipherBench.Cli.Inputs;

/// <summary>Chooses a few files to stand for many, since a cipher's time depends on size and not on content.</summary>
/// <remarks>
/// The most varied group of sizes is split until there are enough groups. Half of a file's importance is that it is a file
/// and half is its bytes, so neither many small files nor a few large ones get lost.
/// </remarks>
internal static class SizeSample
{
    /// <summary>Gives at most <paramref name="most"/> files, each the nearest to the mean size of those it stands for.</summary>
    public static IEnumerable<(FoundFile File, int StandsFor)> Choose(FoundFile[] files, int most)
    {
        double meanBytes = Math.Max(1, files.Average(file => file.Bytes));
        var groups = new PriorityQueue<Group, double>();
        void Add(IEnumerable<FoundFile> members)
        {
            var group = Group.Of([.. members], file => 1 + (file.Bytes / meanBytes));
            groups.Enqueue(group, -group.Spread);
        }

        Add(files);
        while (groups.Count < most && groups.Peek().Spread > 0)
        {
            Group widest = groups.Dequeue();
            Add(widest.Files.Where(file => file.Bytes <= widest.Middle));
            Add(widest.Files.Where(file => file.Bytes > widest.Middle));
        }

        return
            from entry in groups.UnorderedItems
            let members = entry.Element.Files
            let mean = members.Average(file => file.Bytes)
            select (members.MinBy(file => Math.Abs(file.Bytes - mean))!, members.Length);
    }

    /// <summary>Files with the size to split them at, and how far their sizes lie from it on a log scale.</summary>
    private sealed record Group(FoundFile[] Files, long Middle, double Spread)
    {
        public static Group Of(FoundFile[] files, Func<FoundFile, double> importance)
        {
            static double LogSize(FoundFile file) => Math.Log(file.Bytes + 1.0);
            (long least, long most) = (files.Min(file => file.Bytes), files.Max(file => file.Bytes));
            if (least == most)
            {
                return new Group(files, least, Spread: 0);
            }

            double centre = files.Sum(file => importance(file) * LogSize(file)) / files.Sum(importance);
            return new Group(
                files,
                Math.Clamp((long)(Math.Exp(centre) - 1), least, most - 1),
                files.Sum(file => importance(file) * Math.Pow(LogSize(file) - centre, 2)));
        }
    }
}
