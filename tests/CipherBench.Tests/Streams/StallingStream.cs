namespace CipherBench.Tests.Streams;

/// <summary>A slow network: one of its asynchronous calls waits until it is resumed, and only then uses its buffer.</summary>
/// <param name="stallsAt">The number of the call that waits, from 0.</param>
/// <param name="content">What there is to read.</param>
internal sealed class StallingStream(int stallsAt, byte[] content) : MemoryStream
{
    private readonly TaskCompletionSource _stalled = new(TaskCreationOptions.RunContinuationsAsynchronously);
    private readonly TaskCompletionSource _resumed = new(TaskCreationOptions.RunContinuationsAsynchronously);
    private int _calls;
    private int _read;

    public int Calls => Volatile.Read(ref _calls);

    /// <summary>Gets the buffer of the call that waits.</summary>
    public ReadOnlyMemory<byte> Held { get; private set; }

    public override bool CanSeek => false;

    /// <summary>Waits until the work has stalled, or tells that it ended with fewer calls.</summary>
    public async Task<bool> StallsAsync(Task work) => await Task.WhenAny(_stalled.Task, work) == _stalled.Task;

    public void Resume() => _resumed.TrySetResult();

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        await WaitAsync(buffer, cancellationToken);
        int count = Math.Min(buffer.Length, content.Length - _read);
        content.AsMemory(_read, count).CopyTo(buffer);
        _read += count;
        return count;
    }

    public override async ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default)
    {
        await WaitAsync(buffer, cancellationToken);
        Write(buffer.Span);
    }

    public override Task FlushAsync(CancellationToken cancellationToken) => WaitAsync(default, cancellationToken);

    private Task WaitAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellation)
    {
        if (Interlocked.Increment(ref _calls) - 1 != stallsAt)
        {
            return Task.CompletedTask;
        }

        Held = buffer;
        _stalled.SetResult();
        return _resumed.Task.WaitAsync(cancellation);
    }
}
