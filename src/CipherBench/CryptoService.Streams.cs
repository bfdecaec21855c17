using System.ComponentModel;
using System.Security.Cryptography;
using CipherBench.Framing;

namespace CipherBench;

// The calls that work on streams.
public abstract partial class CryptoService
{
    /// <summary>Encrypts the rest of a stream. Both streams stay open.</summary>
    /// <param name="source">The plaintext.</param>
    /// <param name="destination">Receives the message.</param>
    /// <remarks>
    /// Memory is constant, except that an authenticated cipher holds the whole message twice over, and takes at most 1 GB.
    /// For files and backups use <see cref="Files.SealedFormat"/>, which detects changes in constant memory.
    /// </remarks>
    /// <exception cref="ArgumentException">A stream can't be used, or the plaintext's length is refused.</exception>
    public void Encrypt(Stream source, Stream destination) =>
        StreamPump.Run(Start(source, destination, encrypting: true), source, destination);

    /// <inheritdoc cref="Encrypt(Stream, Stream)"/>
    /// <param name="source">The plaintext.</param>
    /// <param name="destination">Receives the message.</param>
    /// <param name="cancellationToken">Stops the work between chunks.</param>
    /// <returns>A task that ends when the message is written and flushed.</returns>
    public Task EncryptAsync(Stream source, Stream destination, CancellationToken cancellationToken = default) =>
        StreamPump.RunAsync(Start(source, destination, encrypting: true), source, destination, cancellationToken);

    /// <summary>Decrypts the rest of a stream. Both streams stay open.</summary>
    /// <param name="source">The message.</param>
    /// <param name="destination">Receives the plaintext.</param>
    /// <remarks>
    /// An authenticated cipher holds the whole message and writes nothing until the tag is checked. The others use
    /// constant memory and write as they go, so discard the destination after an exception.
    /// </remarks>
    /// <exception cref="ArgumentException">A stream can't be used.</exception>
    /// <exception cref="CryptographicException">The message doesn't decrypt with this key.</exception>
    public void Decrypt(Stream source, Stream destination) =>
        StreamPump.Run(Start(source, destination, encrypting: false), source, destination);

    /// <inheritdoc cref="Decrypt(Stream, Stream)"/>
    /// <param name="source">The message.</param>
    /// <param name="destination">Receives the plaintext.</param>
    /// <param name="cancellationToken">Stops the work between chunks.</param>
    /// <returns>A task that ends when the plaintext is written and flushed.</returns>
    public Task DecryptAsync(Stream source, Stream destination, CancellationToken cancellationToken = default) =>
        StreamPump.RunAsync(Start(source, destination, encrypting: false), source, destination, cancellationToken);

    /// <summary>Encrypts what a callback writes, as one message. The message is finished only if the callback returns.</summary>
    /// <param name="destination">Receives the message, and stays open. Discard it after an exception.</param>
    /// <param name="write">Writes the plaintext to the stream that it is given, which it may dispose of.</param>
    /// <remarks>
    /// Unfinished output never decrypts, except with a stream cipher or in CTR, CFB or OFB, where any start of a message is
    /// a message too. An authenticated cipher holds the whole message. <see cref="Files.SealedFormat"/> has neither drawback.
    /// </remarks>
    /// <exception cref="ArgumentException">The destination can't be written.</exception>
    public void EncryptTo(Stream destination, Action<Stream> write)
    {
        ArgumentNullException.ThrowIfNull(write);
        CreateEncryptingStream(destination).FillAndFinish(write);
    }

    /// <summary>Keeps an asynchronous callback from compiling, since the message would end before its work did.</summary>
    /// <param name="destination">Not used.</param>
    /// <param name="write">Not used.</param>
    [Obsolete(Errors.UseEncryptToAsync, error: true)]
    [EditorBrowsable(EditorBrowsableState.Never)]
    public void EncryptTo(Stream destination, Func<Stream, Task> write) =>
        throw new NotSupportedException(Errors.UseEncryptToAsync);

    /// <inheritdoc cref="EncryptTo(Stream, Func{Stream, Task})"/>
    /// <param name="destination">Not used.</param>
    /// <param name="write">Not used.</param>
    /// <param name="cancellationToken">Not used. It keeps an <c>async</c> lambda from being ambiguous.</param>
    [Obsolete(Errors.UseEncryptToAsync, error: true)]
    [EditorBrowsable(EditorBrowsableState.Never)]
    public void EncryptTo(Stream destination, Func<Stream, ValueTask> write, CancellationToken cancellationToken = default) =>
        throw new NotSupportedException(Errors.UseEncryptToAsync);

    /// <inheritdoc cref="EncryptTo(Stream, Action{Stream})"/>
    /// <param name="destination">Receives the message, and stays open. Discard it after an exception.</param>
    /// <param name="write">Writes the plaintext to the stream that it is given, which it may dispose of.</param>
    /// <param name="cancellationToken">Keeps the message from being finished. Pass it to the callback's own calls too.</param>
    /// <returns>A task that ends when the message is written and flushed.</returns>
    public Task EncryptToAsync(Stream destination, Func<Stream, Task> write, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(write);
        return CreateEncryptingStream(destination).FillAndFinishAsync(write, cancellationToken);
    }

    /// <summary>Creates a stream that encrypts what is written to it, as one message.</summary>
    /// <param name="destination">Receives the message, and stays open.</param>
    /// <returns>The stream. Call <see cref="EncryptingStream.Finish"/> after the last write, and then dispose of it.</returns>
    /// <remarks>Prefer <see cref="EncryptTo(Stream, Action{Stream})"/>, which finishes for you and has the same limits.</remarks>
    /// <exception cref="ArgumentException">The destination can't be written.</exception>
    public EncryptingStream CreateEncryptingStream(Stream destination)
    {
        Errors.ThrowIfUnusable(Stream.Null, destination);
        var message = new ChunkedMessage(_format, _ciphers.Rent(), encrypting: true) { WithholdsAByte = _format.IsInBlocks };
        return new EncryptingStream(message, destination);
    }

    /// <summary>Creates a stream that gives the plaintext of the message in the rest of another.</summary>
    /// <param name="source">The message. It stays open.</param>
    /// <returns>The stream, to be disposed. Reads throw <see cref="CryptographicException"/> on a bad message.</returns>
    /// <remarks>
    /// An authenticated cipher holds the whole message and gives nothing until the tag is checked. The others give
    /// plaintext as they go, so discard it after an exception.
    /// </remarks>
    /// <exception cref="ArgumentException">The source can't be read.</exception>
    public Stream CreateDecryptingStream(Stream source) =>
        new DecryptingStream(Start(source, Stream.Null, encrypting: false), source);

    private ChunkedMessage Start(Stream source, Stream destination, bool encrypting)
    {
        Errors.ThrowIfUnusable(source, destination);
        return new ChunkedMessage(_format, encrypting ? _ciphers.Rent() : RentToDecrypt(), encrypting) { Source = source };
    }
}
