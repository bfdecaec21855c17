namespace CipherBench.Framing;

/// <summary>Moves one message from a stream through a cipher to another stream, chunk by chunk. Runs once.</summary>
/// <remarks>It reads one byte past each chunk, which is how it knows the last chunk before it pads or unpads.</remarks>
internal sealed class StreamPump(
    MessageFormat format, MessageCipherPool.Lease lease, Stream source, Stream destination, bool encrypting) : IDisposable
{
    // An input and an output chunk of this size stay in a core's second-level cache.
    private const int ChunkSize = 128 * 1024;
    private const int ChunkSizePerThread = 1024 * 1024;

    // RSA is slow enough that a large chunk would hold up progress and cancellation.
    private const int RsaBlocksPerThread = 64;

    private readonly SecretBuffer _input = new();
    private readonly SecretBuffer _output = new();
    private int _filled;
    private long _consumed;
    private bool _ended;

    private bool HoldsWholeMessage => format.Algorithm.Family == CipherFamily.Authenticated;

    /// <summary>Gets how many bytes the next chunk takes from the source, header included.</summary>
    private int NextChunk => BodyChunk + (encrypting || _consumed > 0 ? 0 : format.HeaderSize);

    private int BodyChunk
    {
        get
        {
            int unit = encrypting ? format.PlainUnit : format.CipherUnit;
            int size = format.Threads == 1 ? ChunkSize : format.Threads * ChunkSizePerThread;
            return format.Algorithm.Family switch
            {
                CipherFamily.Authenticated => (int)(encrypting ? format.Algorithm.MaxPlaintextLength : format.LongestBody),
                CipherFamily.Rsa => unit * RsaBlocksPerThread * format.Threads,
                _ => size - (size % unit),
            };
        }
    }

    public void Run()
    {
        using (this)
        {
            while (!_ended)
            {
                int read = source.Read(Room().Span);
                if (Accept(read) is { IsEmpty: false } output)
                {
                    destination.Write(output.Span);
                }
            }

            destination.Flush();
        }
    }

    public async Task RunAsync(CancellationToken cancellationToken)
    {
        using (this)
        {
            while (!_ended)
            {
                cancellationToken.ThrowIfCancellationRequested();
                int read = await source.ReadAsync(Room(), cancellationToken).ConfigureAwait(false);
                if (Accept(read) is { IsEmpty: false } output)
                {
                    await destination.WriteAsync(output, cancellationToken).ConfigureAwait(false);
                }
            }

            await destination.FlushAsync(cancellationToken).ConfigureAwait(false);
        }
    }

    public void Dispose()
    {
        if (!_ended)
        {
            // A read that failed may have filled more than it reported.
            _input.Take(_input.Array.Length);
        }

        _input.Dispose();
        _output.Dispose();
        lease.Dispose();
    }

    /// <summary>Gives the space for the next read.</summary>
    private Memory<byte> Room()
    {
        int wanted = NextChunk + 1;
        if (!HoldsWholeMessage)
        {
            _input.Reserve(wanted);
        }
        else if (_filled == _input.Array.Length)
        {
            long expected = source.CanSeek ? _filled + source.Length - source.Position : 0;
            CheckLength(expected, isComplete: false);
            _input.Reserve((int)Math.Min(wanted, Math.Max(expected + 1, Math.Max(2L * _filled, ChunkSize))));
        }

        return _input.Array.AsMemory(_filled, Math.Min(wanted, _input.Array.Length) - _filled);
    }

    /// <summary>Takes the bytes just read, and gives the output once a chunk is complete.</summary>
    private ReadOnlyMemory<byte> Accept(int read)
    {
        _filled += read;
        _ended = read == 0;
        Span<byte> input = _input.Take(_filled).Span;
        if (!_ended && _filled <= NextChunk)
        {
            return default;
        }

        CheckLength(_consumed + _filled, _ended);
        Span<byte> chunk = _ended ? input : input[..^1];
        ReadOnlyMemory<byte> output = encrypting ? Encrypt(chunk) : Decrypt(chunk);
        input[chunk.Length..].CopyTo(input);
        _filled -= chunk.Length;
        _consumed += chunk.Length;
        return output;
    }

    private void CheckLength(long length, bool isComplete)
    {
        if (encrypting)
        {
            format.CheckPlaintext(length, isComplete, nameof(source));
        }
        else
        {
            format.CheckCiphertext(length, isComplete);
        }
    }

    private Memory<byte> Encrypt(ReadOnlySpan<byte> chunk)
    {
        int header = _consumed == 0 ? format.HeaderSize : 0;
        Memory<byte> output = _output.Take(header + (int)format.BodyLength(chunk.Length));
        if (_consumed == 0)
        {
            lease.Cipher.StartEncrypting(output.Span[..header]);
        }

        return output[..(header + lease.Cipher.Encrypt(chunk, output.Span[header..], _ended))];
    }

    private Memory<byte> Decrypt(ReadOnlySpan<byte> chunk)
    {
        ReadOnlySpan<byte> body = _consumed == 0 ? lease.Cipher.StartDecrypting(chunk, _ended) : chunk;
        Memory<byte> output = _output.Take(body.Length);
        return output[..lease.Cipher.Decrypt(body, output.Span, _ended)];
    }
}
