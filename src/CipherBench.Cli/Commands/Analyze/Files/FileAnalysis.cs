using CipherBench.Cli.Commands.Analyze.Statistics;

namespace CipherBench.Cli.Commands.Analyze.Files;

/// <summary>Entropy, chi-square and serial correlation of a stream of any length, in constant memory.</summary>
internal static class FileAnalysis
{
    private const int ChunkBytes = 256 * 1024;

    /// <summary>Reads to the end. Progress is reported only where the length is known.</summary>
    public static FileResults Run(Stream source, string name, ReportProgress? progress, CancellationToken cancellation)
    {
        long length = source.CanSeek ? source.Length : 0;
        long[] histogram = new long[Uniformity.Values];
        var neighbours = new Correlation();

        // The first byte carries the last of the chunk before, so that no pair is lost.
        byte[] buffer = new byte[1 + ChunkBytes];
        long bytes = 0;
        for (int read; (read = source.Read(buffer, 1, ChunkBytes)) > 0; bytes += read)
        {
            cancellation.ThrowIfCancellationRequested();
            Uniformity.Count(buffer.AsSpan(1, read), histogram);
            Span<byte> run = buffer.AsSpan((bytes == 0 ? 1 : 0)..(1 + read));
            neighbours.Add(run[..^1], run[1..]);
            buffer[0] = run[^1];
            progress?.Invoke($"Reading {name}", length > 0 ? Math.Min(1, (double)(bytes + read) / length) : 0);
        }

        return new FileResults
        {
            Name = name,
            Bytes = bytes,
            Histogram = histogram,
            Checks = bytes == 0
                ? new FileChecks(null, null, null)
                : new FileChecks(Uniformity.Entropy(histogram), Uniformity.ChiSquare(histogram), neighbours.Judge()),
        };
    }
}
