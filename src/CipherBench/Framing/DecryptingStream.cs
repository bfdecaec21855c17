using System.Runtime.ExceptionServices;

namespace CipherBench.Framing;

/// <summary>Gives the plaintext of its source, which stays open. It reports the end only once all has decrypted.</summary>
internal sealed class DecryptingStream : ReadOnlyStream
{
    private readonly Stream _source;
    private readonly CallGuard _guard;
    private readonly Func<StreamCall, Task<IChunkedCipher>>? _open;
    private readonly IDisposable? _secret;
    private IChunkedCipher? _cipher;
    private ReadOnlyMemory<byte> _plaintext;
    private ExceptionDispatchInfo? _failure;
    private bool _ended;

    public DecryptingStream(IChunkedCipher cipher, Stream source)
        : this(source) => _cipher = cipher;

    /// <summary>Leaves a header to the first read, since only that shows whether the source may be read synchronously.</summary>
    public DecryptingStream(Func<StreamCall, Task<IChunkedCipher>> open, IDisposable secret, Stream source)
        : this(source)
    {
        _open = open;
        _secret = secret;
    }

    private DecryptingStream(Stream source)
    {
        _source = source;
        _guard = new CallGuard(typeof(DecryptingStream), Release);
    }

    public override bool CanRead => !_guard.IsClosed;

    public override int Read(Span<byte> buffer)
    {
        using CallGuard.Call running = _guard.Enter();
        RefillAsync(StreamCall.Blocking).GetAwaiter().GetResult();
        return CopyTo(buffer);
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        cancellationToken.ThrowIfCancellationRequested();
        using CallGuard.Call running = _guard.Enter();
        await RefillAsync(StreamCall.Async(cancellationToken)).ConfigureAwait(false);
        return CopyTo(buffer.Span);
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
        _cipher?.Dispose();
        _secret?.Dispose();
    }

    private async Task RefillAsync(StreamCall call)
    {
        // A reader that swallowed a failure must not get what follows the bad chunk, or a clean end.
        _failure?.Throw();
        try
        {
            _cipher ??= await _open!(call).ConfigureAwait(false);
            while (_plaintext.IsEmpty && (_cipher.HasOutput || !_ended))
            {
                call.Cancellation.ThrowIfCancellationRequested();
                _guard.ThrowIfClosed();
                if (_cipher.HasOutput)
                {
                    _plaintext = await _cipher.TakeAsync(call.Blocks).ConfigureAwait(false);
                    continue;
                }

                int read = await call.ReadAsync(_source, _cipher.Room()).ConfigureAwait(false);
                _ended = read == 0;
                _cipher.Accept(read);
            }

            _guard.ThrowIfClosed();
        }
        catch (Exception failure)
        {
            _failure = ExceptionDispatchInfo.Capture(failure);
            _cipher?.DropBuffers();
            throw;
        }
    }

    private int CopyTo(Span<byte> buffer)
    {
        int count = Math.Min(buffer.Length, _plaintext.Length);
        _plaintext.Span[..count].CopyTo(buffer);
        _plaintext = _plaintext[count..];
        return count;
    }
}
