using System.ComponentModel;
using System.Security.Cryptography;
using CipherBench.Files.Sealed;
using CipherBench.Framing;

namespace CipherBench.Files;

/// <summary>CipherBench's own format: encrypt-then-MAC in chunks of 1 MB, on all cores. It takes any kind of secret.</summary>
/// <remarks>
/// The file names its cipher, so decrypting needs only the secret. No chunk is decrypted or written before it is verified,
/// but the file is known to be whole only when the call returns. An RSA key doesn't prove who sealed a file. The format,
/// set out in docs/formats.md, has not been audited.
/// </remarks>
public sealed class SealedFormat : FileFormat
{
    private readonly FileCipher _cipher;

    /// <summary>Checks the choices.</summary>
    /// <param name="cipher">
    /// The chunk cipher, or null for AES-256: a built-in symmetric one of 128 bits or more that isn't insecure. A block
    /// cipher is used in CBC only.
    /// </param>
    /// <exception cref="ArgumentException">The cipher can't seal, or the algorithm doesn't take a choice.</exception>
    public SealedFormat(FileCipher? cipher = null)
    {
        _cipher = cipher ?? new FileCipher();
        if (SealedHeader.FindCipherFault(_cipher.AlgorithmOrDefault, KeyBits) is { } fault)
        {
            throw new ArgumentException(fault, nameof(cipher));
        }

        // With no algorithm named, the provider may be meant for the one that a file turns out to have.
        CipherAlgorithm? candidate = _cipher.Algorithm
            ?? CipherCatalog.BuiltIn.Algorithms.FirstOrDefault(known => known.FindProvider(_cipher.Provider ?? "") is not null);
        new FileCipher { Algorithm = candidate, Provider = _cipher.Provider, Threads = _cipher.Threads }.Check();
    }

    /// <inheritdoc/>
    public override bool DetectsTampering => true;

    private int KeyBits => _cipher.KeyBits ?? _cipher.AlgorithmOrDefault.DefaultKeyBits;

    /// <summary>Seals what a callback writes, in constant memory. The file opens only if the callback returns.</summary>
    /// <param name="destination">Receives the sealed file, and stays open.</param>
    /// <param name="secret">The key or password.</param>
    /// <param name="write">Writes the plaintext to the stream that it is given, which it may dispose of.</param>
    /// <exception cref="ArgumentException">The destination or the secret can't be used.</exception>
    public void EncryptTo(Stream destination, FileSecret secret, Action<Stream> write)
    {
        ArgumentNullException.ThrowIfNull(write);
        CreateEncryptingStream(destination, secret).FillAndFinish(write);
    }

    /// <summary>Keeps an asynchronous callback from compiling, since the file would end before its work did.</summary>
    /// <param name="destination">Not used.</param>
    /// <param name="secret">Not used.</param>
    /// <param name="write">Not used.</param>
    [Obsolete(Errors.UseEncryptToAsync, error: true)]
    [EditorBrowsable(EditorBrowsableState.Never)]
    public void EncryptTo(Stream destination, FileSecret secret, Func<Stream, Task> write) =>
        throw new NotSupportedException(Errors.UseEncryptToAsync);

    /// <inheritdoc cref="EncryptTo(Stream, FileSecret, Func{Stream, Task})"/>
    /// <param name="destination">Not used.</param>
    /// <param name="secret">Not used.</param>
    /// <param name="write">Not used.</param>
    /// <param name="cancellationToken">Not used. It keeps an <c>async</c> lambda from being ambiguous.</param>
    [Obsolete(Errors.UseEncryptToAsync, error: true)]
    [EditorBrowsable(EditorBrowsableState.Never)]
    public void EncryptTo(
        Stream destination, FileSecret secret, Func<Stream, ValueTask> write, CancellationToken cancellationToken = default) =>
        throw new NotSupportedException(Errors.UseEncryptToAsync);

    /// <inheritdoc cref="EncryptTo(Stream, FileSecret, Action{Stream})"/>
    /// <param name="destination">Receives the sealed file, and stays open.</param>
    /// <param name="secret">The key or password. A password is stretched before this call returns, which is slow.</param>
    /// <param name="write">Writes the plaintext to the stream that it is given, which it may dispose of.</param>
    /// <param name="cancellationToken">Keeps the file from being finished. Pass it to the callback's own calls too.</param>
    /// <returns>A task that ends when the file is written and flushed.</returns>
    public Task EncryptToAsync(
        Stream destination, FileSecret secret, Func<Stream, Task> write, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(write);
        return CreateEncryptingStream(destination, secret).FillAndFinishAsync(write, cancellationToken);
    }

    /// <summary>Creates a stream that seals what is written to it, in constant memory.</summary>
    /// <param name="destination">Receives the sealed file, and stays open.</param>
    /// <param name="secret">The key or password. A password is stretched in this call, which is slow on purpose.</param>
    /// <returns>The stream, for the caller to dispose. The file opens only after <see cref="EncryptingStream.Finish"/>.</returns>
    /// <remarks>Prefer <see cref="EncryptTo(Stream, FileSecret, Action{Stream})"/>, which finishes for you.</remarks>
    /// <exception cref="ArgumentException">The destination or the secret can't be used.</exception>
    public EncryptingStream CreateEncryptingStream(Stream destination, FileSecret secret)
    {
        Errors.ThrowIfUnusable(Stream.Null, destination);
        ArgumentNullException.ThrowIfNull(secret);
        using FileSecret copy = secret.Copy();
        return new EncryptingStream(StartSealing(copy), destination);
    }

    /// <summary>Creates a stream that gives the plaintext of a sealed file, in constant memory.</summary>
    /// <param name="source">The sealed file, which stays open. It is first read when the new stream is.</param>
    /// <param name="secret">The key or password.</param>
    /// <returns>The stream, for the caller to dispose.</returns>
    /// <remarks>
    /// A read gives only verified data, and throws a <see cref="CryptographicException"/> for a wrong secret or a damaged
    /// file. The file is known to be whole only when it has been read from its start until a read returned 0.
    /// After a read has failed or been cancelled, every later one fails too.
    /// The stream seeks if the source does and isn't empty, and then reads only the chunks that it needs. Its length comes from
    /// the last chunk, once that is verified. A seek outside the plaintext throws an <see cref="ArgumentOutOfRangeException"/>.
    /// Asking for the length waits for the source, and can't be cancelled. CopyToAsync asks for it unless given a buffer size.
    /// </remarks>
    /// <exception cref="ArgumentException">The source can't be used.</exception>
    public Stream CreateDecryptingStream(Stream source, FileSecret secret)
    {
        Errors.ThrowIfUnusable(source, Stream.Null);
        ArgumentNullException.ThrowIfNull(secret);
        FileSecret copy = secret.Copy();

        // A request body that is buffered as it arrives claims to seek, but has no length yet.
        return source.CanSeek && source.Length > source.Position
            ? new SeekableSealedStream(source, ReadHeader, copy, _cipher.Threads)
            : new DecryptingStream(async call => StartOpening(await ReadHeader(call).ConfigureAwait(false)), copy, source);

        // An asynchronous read leaves the slow stretching of a password to the thread pool.
        Task<ChunkCipher> ReadHeader(StreamCall call) =>
            call.Blocks ? ReadHeaderAsync(source, call, copy) : Task.Run(() => ReadHeaderAsync(source, call, copy));
    }

    private protected override async Task WriteAsync(StreamPair streams, FileSecret secret)
    {
        using ChunkRing ring = StartSealing(secret);
        await ChunkPipeline.RunAsync(streams, ring).ConfigureAwait(false);
    }

    private protected override async Task ReadAsync(StreamPair streams, FileSecret secret)
    {
        using ChunkRing ring = StartOpening(await ReadHeaderAsync(streams.Source, streams.Call, secret).ConfigureAwait(false));
        await ChunkPipeline.RunAsync(streams, ring).ConfigureAwait(false);
    }

    private ChunkRing StartSealing(FileSecret secret)
    {
        secret.ThrowIfItOnlyOpens();
        (SealedHeader header, byte[] fileKey) = FileKey.Create(_cipher.AlgorithmOrDefault, KeyBits, secret);
        var keys = new KeySchedule(header, fileKey);
        try
        {
            var chunks = new ChunkCipher(header, keys, _cipher.Provider);
            return new ChunkRing(ChunkCipher.PlaintextSize, chunks.Seal, keys, _cipher.Threads)
            {
                Header = (byte[])[.. header.ToBytes(), .. keys.HeaderMac],
            };
        }
        catch
        {
            keys.Dispose();
            throw;
        }
    }

    private ChunkRing StartOpening(ChunkCipher chunks) => new(chunks.RecordSize, chunks.Open, chunks, _cipher.Threads);

    private async Task<ChunkCipher> ReadHeaderAsync(Stream source, StreamCall call, FileSecret given)
    {
        (SealedHeader header, byte[] mac) = await SealedHeader.ReadAsync(source, call).ConfigureAwait(false);
        using FileSecret secret = given.CopyToOpen(header.Source);
        KeySchedule keys = FindKeys(header, mac, secret);
        try
        {
            CipherAlgorithm algorithm = _cipher.Algorithm ?? header.Algorithm;
            if (algorithm.Origin != header.Algorithm || header.KeyBits != (_cipher.KeyBits ?? header.KeyBits))
            {
                throw new CryptographicException(
                    $"The file was sealed with {header.Algorithm.Title}-{header.KeyBits}, not the cipher asked for. Name none.");
            }

            return new ChunkCipher(header with { Algorithm = algorithm }, keys, _cipher.Provider);
        }
        catch
        {
            keys.Dispose();
            throw;
        }
    }

    // A file doesn't name its key, so each key of a ring is tried against the header's MAC.
    private static KeySchedule FindKeys(SealedHeader header, byte[] mac, FileSecret secret)
    {
        FileSecret[] candidates = [secret, .. secret.OtherKeys ?? []];
        foreach (FileSecret candidate in candidates)
        {
            var keys = new KeySchedule(header, FileKey.Recover(header, candidate));
            if (CryptographicOperations.FixedTimeEquals(mac, keys.HeaderMac))
            {
                return keys;
            }

            keys.Dispose();
        }

        string what = secret.Kind == SecretKind.Password ? "password" : "key";
        throw new CryptographicException(secret.OtherKeys is null
            ? $"The {what} is wrong, or the file's header was changed. Check the {what}."
            : "No key in the ring sealed this file, or its header was changed. Check that the ring still has the file's key.");
    }
}
