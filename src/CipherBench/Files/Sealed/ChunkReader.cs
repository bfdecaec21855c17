using CipherBench.Framing;

namespace CipherBench.Files.Sealed;

/// <summary>Gives any chunk of a sealed file in a source that seeks, and keeps the latest. Used by one call at a time.</summary>
/// <remarks>
/// A run of consecutive chunks goes through one <see cref="ChunkRing"/>. It reads no further ahead than the run is long, so
/// a short range costs only its own chunks, and a long one uses every thread.
/// </remarks>
/// <param name="source">The file, positioned at its first record.</param>
/// <param name="cipher">The file's cipher, which this takes over.</param>
/// <param name="threads">The most threads to use.</param>
/// <param name="guard">Tells when the stream has been disposed of, after which the source is left alone.</param>
internal sealed class ChunkReader(Stream source, ChunkCipher cipher, int threads, CallGuard guard) : IDisposable
{
    private readonly long _recordsAt = source.Position;
    private ChunkRing? _run;
    private long _runStart;
    private long _nextToRead;
    private long? _index;
    private ReadOnlyMemory<byte> _chunk;

    /// <summary>Gets the last chunk's index going by the source's length, which nothing has verified.</summary>
    public long LastIndex => Math.Max(0, source.Length - _recordsAt) / cipher.RecordSize;

    /// <summary>Gives a chunk if it is the one at hand, as it is for most reads.</summary>
    public ReadOnlyMemory<byte>? Find(long index) => index == _index ? _chunk : default(ReadOnlyMemory<byte>?);

    /// <summary>Gives a verified chunk, which is valid until the next call.</summary>
    public async ValueTask<ReadOnlyMemory<byte>> ReadAsync(long index, StreamCall call)
    {
        if (index == _index)
        {
            return _chunk;
        }

        ChunkRing run = _run is { IsDone: false } && index == _index + 1 ? _run : StartRun(index);
        _index = null;
        long readUpTo = index + Math.Max(1, index - _runStart);
        while (!run.HasOutput && _nextToRead < readUpTo)
        {
            call.Cancellation.ThrowIfCancellationRequested();
            run.Submit(await FillAsync(run.Room(), call).ConfigureAwait(false));
            _nextToRead++;
        }

        _chunk = await run.TakeAsync(call.Blocks).ConfigureAwait(false);
        _index = index;
        return _chunk;
    }

    /// <inheritdoc cref="IChunkedCipher.DropBuffers"/>
    public void DropBuffers()
    {
        _index = null;
        _run?.DropBuffers();
    }

    public void Dispose()
    {
        _run?.Dispose();
        cipher.Dispose();
    }

    private async ValueTask<int> FillAsync(Memory<byte> record, StreamCall call)
    {
        int filled = 0;
        int read;
        do
        {
            guard.ThrowIfClosed();
            read = await call.ReadAsync(source, record[filled..]).ConfigureAwait(false);
            filled += read;
        }
        while (read > 0 && filled < record.Length);
        return filled;
    }

    private ChunkRing StartRun(long start)
    {
        _index = null;
        _run?.Dispose();
        _run = new ChunkRing(
            cipher.RecordSize, (step, record, output) => cipher.Open(start + step, record, output), keys: null, threads);
        _runStart = start;
        _nextToRead = start;
        source.Position = _recordsAt + (start * cipher.RecordSize);
        return _run;
    }
}
