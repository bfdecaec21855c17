using System.Runtime.ExceptionServices;
using CipherBench.Framing;
using static System.FormattableString;

namespace CipherBench.Files.Sealed;

/// <summary>Gives any part of a sealed file's plaintext, from a source that seeks and stays open.</summary>
/// <remarks>
/// A chunk's MAC covers its index and whether it is the last. So each chunk can be verified alone, and the last one
/// proves the length. The source's own length only says where to look for it.
/// </remarks>
internal sealed class SeekableSealedStream : ReadOnlyStream
{
    private const int ChunkSize = ChunkCipher.PlaintextSize;

    private readonly Stream _source;
    private readonly Func<StreamCall, Task<ChunkCipher>> _readHeader;
    private readonly IDisposable _secret;
    private readonly int _threads;
    private readonly CallGuard _guard;
    private ChunkReader? _chunks;
    private ExceptionDispatchInfo? _failure;
    private long? _headerAt;
    private long? _length;
    private long _position;

    public SeekableSealedStream(Stream source, Func<StreamCall, Task<ChunkCipher>> readHeader, IDisposable secret, int threads)
    {
        _source = source;
        _readHeader = readHeader;
        _secret = secret;
        _threads = threads;
        _guard = new CallGuard(typeof(SeekableSealedStream), Release);
    }

    public override bool CanRead => !_guard.IsClosed;

    public override bool CanSeek => !_guard.IsClosed;

    public override long Length
    {
        get
        {
            using CallGuard.Call running = _guard.Enter();
            return VerifyLength();
        }
    }

    public override long Position
    {
        get
        {
            _guard.ThrowIfClosed();
            return _position;
        }

        set => Seek(value, SeekOrigin.Begin);
    }

    private long ChunkIndex => _position / ChunkSize;

    public override long Seek(long offset, SeekOrigin origin)
    {
        using CallGuard.Call running = _guard.Enter();
        long target = offset + origin switch
        {
            SeekOrigin.Begin => 0,
            SeekOrigin.Current => _position,
            SeekOrigin.End => VerifyLength(),
            _ => throw new ArgumentOutOfRangeException(nameof(origin)),
        };
        if (target < 0 || IsPastEnd(target))
        {
            throw new ArgumentOutOfRangeException(nameof(offset), Invariant($"Position {target} is outside the plaintext."));
        }

        _position = target;
        return target;
    }

    public override int Read(Span<byte> buffer)
    {
        using CallGuard.Call running = _guard.Enter();
        ReadOnlyMemory<byte> chunk = _chunks?.Find(ChunkIndex)
            ?? RunAsync(ReadChunkAsync, StreamCall.Blocking).GetAwaiter().GetResult();
        return CopyTo(buffer, chunk);
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        cancellationToken.ThrowIfCancellationRequested();
        using CallGuard.Call running = _guard.Enter();
        ReadOnlyMemory<byte> chunk = _chunks?.Find(ChunkIndex)
            ?? await RunAsync(ReadChunkAsync, StreamCall.Async(cancellationToken)).ConfigureAwait(false);
        return CopyTo(buffer.Span, chunk);
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing)
        {
            _guard.Close();
        }

        base.Dispose(disposing);
    }

    private void Release()
    {
        _chunks?.Dispose();
        _secret.Dispose();
    }

    // A position before the last record needs no length, which spares most range reads a second chunk.
    private bool IsPastEnd(long target) =>
        target > _position && target / ChunkSize >= Wait(OpenAsync).LastIndex && target > VerifyLength();

    private long VerifyLength() => _length ??= Wait(ReadLengthAsync);

    private int CopyTo(Span<byte> buffer, ReadOnlyMemory<byte> chunk)
    {
        ReadOnlySpan<byte> rest = chunk.Span[(int)(_position % ChunkSize)..];
        int count = Math.Min(buffer.Length, rest.Length);
        rest[..count].CopyTo(buffer);
        _position += count;
        return count;
    }

    private async ValueTask<ChunkReader> OpenAsync(StreamCall call)
    {
        if (_chunks is null)
        {
            _headerAt ??= _source.Position;
            _source.Position = _headerAt.Value;
            ChunkCipher cipher = await _readHeader(call).ConfigureAwait(false);
            try
            {
                _chunks = new ChunkReader(_source, cipher, _threads, _guard);
            }
            catch
            {
                cipher.Dispose();
                throw;
            }

            _guard.ThrowIfClosed();
        }

        return _chunks;
    }

    private async ValueTask<ReadOnlyMemory<byte>> ReadChunkAsync(StreamCall call)
    {
        ChunkReader chunks = await OpenAsync(call).ConfigureAwait(false);
        return await chunks.ReadAsync(ChunkIndex, call).ConfigureAwait(false);
    }

    private async ValueTask<long> ReadLengthAsync(StreamCall call)
    {
        ChunkReader chunks = await OpenAsync(call).ConfigureAwait(false);
        long index = chunks.LastIndex;
        ReadOnlyMemory<byte> last = await chunks.ReadAsync(index, call).ConfigureAwait(false);

        // A request body that is buffered as it arrives counts only what has been read as its length.
        while (last.Length == ChunkSize)
        {
            index++;
            last = await chunks.ReadAsync(index, call).ConfigureAwait(false);
        }

        return (index * ChunkSize) + last.Length;
    }

    /// <summary>Runs a step for <see cref="Length"/> or <see cref="Seek"/>, which have no asynchronous forms.</summary>
    private T Wait<T>(Func<StreamCall, ValueTask<T>> step)
    {
        return RunAsync(WaitForSource, StreamCall.Blocking).GetAwaiter().GetResult();

        async ValueTask<T> WaitForSource(StreamCall blocking)
        {
            try
            {
                return await step(blocking).ConfigureAwait(false);
            }
            catch (Exception refusal) when (refusal is NotSupportedException or InvalidOperationException && !_guard.IsClosed)
            {
                // Even CopyToAsync asks for the length, and a web server's streams refuse synchronous reads.
                return Task.Run(() => step(StreamCall.Async(CancellationToken.None)).AsTask()).GetAwaiter().GetResult();
            }
        }
    }

    private async Task<T> RunAsync<T>(Func<StreamCall, ValueTask<T>> step, StreamCall call)
    {
        // A reader that swallowed a failure must not get what follows the bad chunk, or a clean end.
        _failure?.Throw();
        try
        {
            T result = await step(call).ConfigureAwait(false);
            _guard.ThrowIfClosed();
            return result;
        }
        catch (Exception failure)
        {
            _failure = ExceptionDispatchInfo.Capture(failure);
            _chunks?.DropBuffers();
            throw;
        }
    }
}
