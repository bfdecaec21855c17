using System.Diagnostics.CodeAnalysis;
using CipherBench.Framing;

namespace CipherBench;

/// <summary>
/// Encrypts what is written to it. End with <see cref="Finish"/> or <see cref="FinishAsync"/>, or give up with
/// <see cref="Abandon"/>.
/// </summary>
/// <remarks>
/// Disposal never finishes the output, so work that failed half-way doesn't get a valid ending. It throws an
/// <see cref="InvalidOperationException"/> unless the stream was finished or abandoned, or one of its calls failed. A call that
/// is still running at disposal fails with an <see cref="ObjectDisposedException"/>. Use the stream for one call at a time.
/// The destination stays open.
/// </remarks>
public sealed class EncryptingStream : Stream
{
    private readonly IChunkedCipher _cipher;
    private readonly Stream _destination;
    private readonly CallGuard _guard;
    private volatile bool _hasFailed;
    private volatile bool _isFinished;
    private bool _isInCallback;

    internal EncryptingStream(IChunkedCipher cipher, Stream destination)
    {
        _cipher = cipher;
        _destination = destination;
        _guard = new CallGuard(typeof(EncryptingStream), cipher.Dispose);
    }

    /// <inheritdoc/>
    public override bool CanRead => false;

    /// <inheritdoc/>
    public override bool CanSeek => false;

    /// <inheritdoc/>
    public override bool CanWrite => !_guard.IsClosed;

    /// <inheritdoc/>
    public override long Length => throw new NotSupportedException();

    /// <inheritdoc/>
    public override long Position
    {
        get => throw new NotSupportedException();
        set => throw new NotSupportedException();
    }

    /// <summary>Writes the end of the encrypted data, and flushes the destination. Nothing can be written afterwards.</summary>
    /// <exception cref="InvalidOperationException">The stream is finished already, or an earlier call failed.</exception>
    public void Finish() => RunAsync(EndAsync, StreamCall.Blocking).GetAwaiter().GetResult();

    /// <inheritdoc cref="Finish"/>
    /// <param name="cancellationToken">Stops the work between chunks.</param>
    /// <returns>A task that ends when everything is written and flushed.</returns>
    public Task FinishAsync(CancellationToken cancellationToken = default) =>
        RunAsync(EndAsync, StreamCall.Async(cancellationToken));

    /// <summary>Disposes of the stream without ending its output, and never throws. Discard what was written.</summary>
    /// <remarks>It leaves finished output as it is, so it can stand in a <c>finally</c> block.</remarks>
    public void Abandon() => _guard.Close();

    /// <inheritdoc/>
    public override void Write(ReadOnlySpan<byte> buffer)
    {
        using CallGuard.Call running = Enter();
        try
        {
            while (!buffer.IsEmpty)
            {
                buffer = buffer[Feed(buffer)..];
                DrainAsync(StreamCall.Blocking).GetAwaiter().GetResult();
            }
        }
        catch
        {
            Fail();
            throw;
        }
    }

    /// <inheritdoc/>
    [SuppressMessage("ApiDesign", "RS0027", Justification = "The signature is Stream's own.")]
    public override async ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default)
    {
        using CallGuard.Call running = Enter();
        try
        {
            while (!buffer.IsEmpty)
            {
                cancellationToken.ThrowIfCancellationRequested();
                buffer = buffer[Feed(buffer.Span)..];
                await DrainAsync(StreamCall.Async(cancellationToken)).ConfigureAwait(false);
            }
        }
        catch
        {
            Fail();
            throw;
        }
    }

    /// <inheritdoc/>
    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        Write(buffer.AsSpan(offset, count));
    }

    /// <inheritdoc/>
    public override Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        return WriteAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();
    }

    /// <inheritdoc/>
    public override void WriteByte(byte value) => Write([value]);

    /// <summary>Flushes the destination. Data that waits for the rest of its chunk is written only later.</summary>
    public override void Flush() => FlushAsync(StreamCall.Blocking).GetAwaiter().GetResult();

    /// <inheritdoc cref="Flush"/>
    /// <param name="cancellationToken">Stops the flush.</param>
    /// <returns>A task that ends when the destination is flushed.</returns>
    public override Task FlushAsync(CancellationToken cancellationToken) => FlushAsync(StreamCall.Async(cancellationToken));

    /// <inheritdoc/>
    public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();

    /// <inheritdoc/>
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    /// <inheritdoc/>
    public override void SetLength(long value) => throw new NotSupportedException();

    /// <summary>Lets a callback write, finishes if it returns, and disposes of the stream either way.</summary>
    internal void FillAndFinish(Action<Stream> write)
    {
        _isInCallback = true;
        try
        {
            write(this);
            Finish();
        }
        finally
        {
            Abandon();
        }
    }

    /// <inheritdoc cref="FillAndFinish"/>
    internal async Task FillAndFinishAsync(Func<Stream, Task> write, CancellationToken cancellation)
    {
        _isInCallback = true;
        try
        {
            cancellation.ThrowIfCancellationRequested();
            await write(this).ConfigureAwait(false);
            await FinishAsync(cancellation).ConfigureAwait(false);
        }
        finally
        {
            Abandon();
        }
    }

    /// <inheritdoc/>
    [SuppressMessage("Design", "CA1065", Justification = "Silence here would lose the caller's data.")]
    protected override void Dispose(bool disposing)
    {
        base.Dispose(disposing);

        // A callback's StreamWriter or GZipStream closes this stream whether or not the callback goes on to fail.
        if (!disposing || _isInCallback)
        {
            return;
        }

        if (_guard.Close() && !_isFinished && !_hasFailed)
        {
            throw new InvalidOperationException(
                "The stream was disposed before Finish, so its output is incomplete. Use EncryptTo, which finishes for you. "
                + "Otherwise give leaveOpen: true to whatever writes into the stream, and end with Finish or Abandon.");
        }
    }

    private CallGuard.Call Enter()
    {
        _guard.ThrowIfClosed();
        if (_isFinished)
        {
            throw new InvalidOperationException(
                "The stream is finished. Dispose or flush whatever writes into it before you finish it.");
        }

        if (_hasFailed)
        {
            throw new InvalidOperationException("An earlier call on this stream failed. Discard the output.");
        }

        try
        {
            return _guard.Enter();
        }
        catch
        {
            // The refused call's data is missing from the output.
            _hasFailed = true;
            throw;
        }
    }

    private void Fail()
    {
        _hasFailed = true;
        _cipher.DropBuffers();
    }

    private async Task RunAsync(Func<StreamCall, Task> work, StreamCall call)
    {
        using CallGuard.Call running = Enter();
        try
        {
            await work(call).ConfigureAwait(false);
        }
        catch
        {
            Fail();
            throw;
        }
    }

    // Writers flush as they are disposed, often after Finish or a failure, when nothing is left to flush.
    private Task FlushAsync(StreamCall call) =>
        _isFinished || _hasFailed || _guard.IsClosed ? Task.CompletedTask : RunAsync(FlushDestinationAsync, call);

    private async Task FlushDestinationAsync(StreamCall call)
    {
        await call.FlushAsync(_destination).ConfigureAwait(false);
        _guard.ThrowIfClosed();
    }

    private int Feed(ReadOnlySpan<byte> data)
    {
        Span<byte> room = _cipher.Room().Span;
        int count = Math.Min(room.Length, data.Length);
        data[..count].CopyTo(room);
        _cipher.Accept(count);
        return count;
    }

    private async Task DrainAsync(StreamCall call)
    {
        while (_cipher.HasOutput)
        {
            ReadOnlyMemory<byte> output = await _cipher.TakeAsync(call.Blocks).ConfigureAwait(false);
            call.Cancellation.ThrowIfCancellationRequested();
            _guard.ThrowIfClosed();
            await call.WriteAsync(_destination, output).ConfigureAwait(false);
        }

        _guard.ThrowIfClosed();
    }

    private async Task EndAsync(StreamCall call)
    {
        _cipher.Accept(0);
        await DrainAsync(call).ConfigureAwait(false);
        await call.FlushAsync(_destination).ConfigureAwait(false);
        _isFinished = true;
    }
}
