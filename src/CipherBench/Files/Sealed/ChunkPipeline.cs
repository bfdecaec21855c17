using System.Runtime.ExceptionServices;
using CipherBench.Framing;

namespace CipherBench.Files.Sealed;

/// <summary>Makes one chunk's output, in the buffer that it is given.</summary>
internal delegate Memory<byte> ChunkTransform(long index, ReadOnlySpan<byte> input, SecretBuffer output);

/// <summary>
/// Reads chunks, transforms several at a time and writes them in order, all at once. A short chunk is the last.
/// </summary>
/// <remarks>
/// The first chunk is done in turn, so a small file starts no thread; with one thread, all are.
/// The rest go round a ring with a slot for each thread, one being read and one being written, which bounds the memory.
/// Nothing after a failed chunk is written, and the call ends as soon as a read under way has.
/// </remarks>
internal sealed class ChunkPipeline : IDisposable
{
    private readonly StreamPair _streams;
    private readonly int _chunkSize;
    private readonly ChunkTransform _transform;
    private readonly TaskFactory _workers;
    private readonly Slot[] _ring;
    private readonly SemaphoreSlim _free;
    private readonly SemaphoreSlim _queued = new(0);
    private readonly CancellationTokenSource _stop;
    private Exception? _failure;

    private ChunkPipeline(StreamPair streams, int chunkSize, ChunkTransform transform, int threads)
    {
        _stop = CancellationTokenSource.CreateLinkedTokenSource(streams.Cancellation);
        (_streams, _chunkSize, _transform) = (streams with { Cancellation = _stop.Token }, chunkSize, transform);
        _workers = new TaskFactory(new ConcurrentExclusiveSchedulerPair(TaskScheduler.Default, threads).ConcurrentScheduler);
        _ring = [.. Enumerable.Range(0, threads + 2).Select(_ => new Slot())];
        _free = new SemaphoreSlim(_ring.Length);
    }

    public static async Task RunAsync(StreamPair streams, int chunkSize, ChunkTransform transform, int threads)
    {
        if (await RunInTurnAsync(streams, chunkSize, transform, threads == 1 ? long.MaxValue : 1).ConfigureAwait(false))
        {
            await streams.FlushAsync().ConfigureAwait(false);
            return;
        }

        using var pipeline = new ChunkPipeline(streams, chunkSize, transform, threads);
        await pipeline.RunBothEndsAsync().ConfigureAwait(false);
        if (pipeline._failure is { } failure)
        {
            streams.Cancellation.ThrowIfCancellationRequested();
            ExceptionDispatchInfo.Throw(failure);
        }
    }

    public void Dispose()
    {
        foreach (Slot slot in _ring)
        {
            slot.Input.Dispose();
            slot.Output.Dispose();
        }

        _free.Dispose();
        _queued.Dispose();
        _stop.Dispose();
    }

    /// <summary>Does the first chunks with no other thread, and tells whether that was all of them.</summary>
    private static async Task<bool> RunInTurnAsync(StreamPair streams, int chunkSize, ChunkTransform transform, long count)
    {
        using SecretBuffer input = new(), output = new();
        bool isLast = false;
        for (long index = 0; index < count && !isLast; index++)
        {
            streams.Cancellation.ThrowIfCancellationRequested();
            Memory<byte> chunk = input.Take(chunkSize);
            int length = await streams.FillAsync(chunk).ConfigureAwait(false);
            await streams.WriteAsync(transform(index, chunk.Span[..length], output)).ConfigureAwait(false);
            isLast = length < chunkSize;
        }

        return isLast;
    }

    private async Task RunBothEndsAsync()
    {
        // A writer that blocks gets its own thread, or it would take one of the pool's from the workers.
        TaskCreationOptions options = _streams.Blocks ? TaskCreationOptions.LongRunning : TaskCreationOptions.None;
        Task writing =
            Task.Factory.StartNew(() => GuardAsync(WriteAsync), CancellationToken.None, options, TaskScheduler.Default).Unwrap();
        await GuardAsync(ReadAsync).ConfigureAwait(false);

        // Even after a failure, keys and buffers can't be wiped while a worker has them.
        Task everything = Task.WhenAll([writing, .. _ring.Select(slot => slot.Result)]);
        await GuardAsync(() => _streams.WaitAsync(everything)).ConfigureAwait(false);
    }

    private async Task GuardAsync(Func<Task> work)
    {
        try
        {
            await work().ConfigureAwait(false);
        }
        catch (Exception failure)
        {
            Interlocked.CompareExchange(ref _failure, failure, null);
            _stop.Cancel();
        }
    }

    private async Task ReadAsync()
    {
        bool isLast = false;
        for (long next = 1; !isLast; next++)
        {
            await _streams.WaitAsync(_free).ConfigureAwait(false);
            (long index, Slot slot) = (next, _ring[next % _ring.Length]);
            Memory<byte> input = slot.Input.Take(_chunkSize);
            int length = await _streams.FillAsync(input).ConfigureAwait(false);
            slot.IsLast = isLast = length < _chunkSize;
            slot.Result = _workers.StartNew(() => _transform(index, input.Span[..length], slot.Output));
            _queued.Release();
        }
    }

    private async Task WriteAsync()
    {
        bool isLast = false;
        for (long index = 1; !isLast; index++)
        {
            await _streams.WaitAsync(_queued).ConfigureAwait(false);
            Slot slot = _ring[index % _ring.Length];
            await _streams.WaitAsync(slot.Result).ConfigureAwait(false);
            await _streams.WriteAsync(slot.Result.Result).ConfigureAwait(false);
            isLast = slot.IsLast;
            _free.Release();
        }

        await _streams.FlushAsync().ConfigureAwait(false);
    }

    private sealed class Slot
    {
        public SecretBuffer Input { get; } = new();

        public SecretBuffer Output { get; } = new();

        public Task<Memory<byte>> Result { get; set; } = Task.FromResult(Memory<byte>.Empty);

        public bool IsLast { get; set; }
    }
}
