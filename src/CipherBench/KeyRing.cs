using System.Diagnostics.CodeAnalysis;
using System.Security.Cryptography;
using CipherBench.Files;
using CipherBench.Framing;
using static System.FormattableString;

namespace CipherBench;

/// <summary>Encrypts with one primary key and decrypts with any of several, so that keys and ciphers can be rotated.</summary>
/// <remarks>
/// A message is an 8-byte header that names its key, and then an authenticated message. A ring is immutable and safe to share
/// between threads: to rotate, create another. For sealed files, see <see cref="FileSecret.FromKeyRing"/>.
/// </remarks>
public sealed class KeyRing : IDisposable
{
    private readonly RingMember _primary;
    private readonly RingMember[] _members;
    private readonly CryptoService[] _plainServices;
    private volatile bool _disposed;

    /// <summary>Checks and copies the keys.</summary>
    /// <param name="primary">The key that encrypts, and decrypts too.</param>
    /// <param name="others">The keys that only decrypt.</param>
    /// <exception cref="ArgumentException">
    /// Two keys have one id, or an algorithm isn't authenticated or doesn't take its key or provider.
    /// </exception>
    /// <exception cref="PlatformNotSupportedException">A provider isn't available on this machine.</exception>
    public KeyRing(RingKey primary, params RingKey[] others)
    {
        ArgumentNullException.ThrowIfNull(primary);
        ArgumentNullException.ThrowIfNull(others);
        RingKey[] keys = [primary, .. others];
        var ids = new HashSet<uint>();
        var members = new List<RingMember>();
        try
        {
            foreach (RingKey key in keys)
            {
                Check(key, ids, members.Count == 0 ? nameof(primary) : nameof(others));
                members.Add(new RingMember(key));
            }
        }
        catch
        {
            members.ForEach(member => member.Dispose());
            throw;
        }

        _primary = members[0];
        _members = [.. members];
        _plainServices = [.. members.Select(member => member.PlainService).OfType<CryptoService>()];
        FileSecret = FileSecret.FromRingKeys(keys);
    }

    internal FileSecret FileSecret { get; }

    /// <summary>Gives the exact length of the message for a plaintext.</summary>
    /// <param name="plaintextLength">The plaintext's length in bytes.</param>
    /// <returns>The message's length in bytes.</returns>
    /// <exception cref="ArgumentException">No plaintext of that length can be encrypted.</exception>
    public long GetCiphertextLength(long plaintextLength) =>
        RingHeader.Size + _primary.Service.GetCiphertextLength(plaintextLength);

    /// <summary>Tells whether a message lacks the primary key's header. It doesn't verify the message.</summary>
    /// <param name="ciphertext">The message, or at least its first 8 bytes.</param>
    /// <returns>Whether to decrypt and encrypt it again before the other keys leave the ring.</returns>
    public bool NeedsReencryption(ReadOnlySpan<byte> ciphertext) => RingHeader.Read(ciphertext) != _primary.Header;

    /// <summary>Encrypts a plaintext with the primary key, into a new array.</summary>
    /// <param name="plaintext">The plaintext.</param>
    /// <returns>The message.</returns>
    /// <exception cref="ArgumentException">The plaintext is too long.</exception>
    public byte[] Encrypt(ReadOnlySpan<byte> plaintext) => EncryptWithAssociatedData(plaintext, []);

    /// <summary>Encrypts a plaintext with the primary key into a new array, bound to a context such as a record's id.</summary>
    /// <param name="plaintext">The plaintext.</param>
    /// <param name="associatedData">The context. It isn't stored or hidden, and decryption needs the same bytes.</param>
    /// <returns>The message.</returns>
    /// <exception cref="ArgumentException">The plaintext is too long.</exception>
    public byte[] EncryptWithAssociatedData(ReadOnlySpan<byte> plaintext, ReadOnlySpan<byte> associatedData)
    {
        byte[] message = GC.AllocateUninitializedArray<byte>((int)GetCiphertextLength(plaintext.Length));
        EncryptWithAssociatedData(plaintext, associatedData, message);
        return message;
    }

    /// <summary>Encrypts a plaintext with the primary key into the caller's buffer, bound to a context.</summary>
    /// <param name="plaintext">The plaintext.</param>
    /// <param name="associatedData">The context, which may be empty. Decryption needs the same bytes.</param>
    /// <param name="destination">At least <see cref="GetCiphertextLength"/> bytes, apart from both inputs.</param>
    /// <returns>The number of bytes written.</returns>
    /// <exception cref="ArgumentException">The destination is too short or overlaps, or the plaintext is too long.</exception>
    public int EncryptWithAssociatedData(ReadOnlySpan<byte> plaintext, ReadOnlySpan<byte> associatedData, Span<byte> destination)
    {
        Errors.ThrowIfShort(destination, GetCiphertextLength(plaintext.Length));
        Errors.ThrowIfOverlapping(plaintext, destination);
        Errors.ThrowIfOverlapping(associatedData, destination);
        int written = _primary.Service.EncryptWithAssociatedData(plaintext, associatedData, destination[RingHeader.Size..]);
        RingHeader.Write(_primary.Header, destination);
        return RingHeader.Size + written;
    }

    /// <summary>Decrypts a message into a new array.</summary>
    /// <param name="ciphertext">The message.</param>
    /// <returns>The plaintext.</returns>
    /// <exception cref="UnknownKeyException">The message names a key that isn't in the ring.</exception>
    /// <exception cref="CryptographicException">The message is damaged, or its key or context is wrong.</exception>
    public byte[] Decrypt(ReadOnlySpan<byte> ciphertext) => DecryptWithAssociatedData(ciphertext, []);

    /// <inheritdoc cref="Decrypt"/>
    /// <summary>Decrypts a message that is bound to a context into a new array.</summary>
    /// <param name="ciphertext">The message.</param>
    /// <param name="associatedData">The context that it was encrypted with.</param>
    public byte[] DecryptWithAssociatedData(ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> associatedData) =>
        Open(ciphertext, associatedData) ?? throw Refusal(ciphertext);

    /// <inheritdoc cref="Decrypt"/>
    /// <summary>Decrypts a message that is bound to a context into the caller's buffer.</summary>
    /// <param name="ciphertext">The message.</param>
    /// <param name="associatedData">The context that it was encrypted with, which may be empty.</param>
    /// <param name="destination">
    /// Room for the plaintext, apart from both inputs. The message's length is enough. It is wiped if the message is bad.
    /// </param>
    /// <returns>The number of bytes written.</returns>
    /// <exception cref="ArgumentException">The destination is too short or overlaps an input.</exception>
    public int DecryptWithAssociatedData(
        ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> associatedData, Span<byte> destination) =>
        TryDecryptWithAssociatedData(ciphertext, associatedData, destination, out int written)
            ? written
            : throw Refusal(ciphertext);

    /// <summary>Decrypts a message that is bound to a context into a new array, or tells that it can't.</summary>
    /// <param name="ciphertext">The message.</param>
    /// <param name="associatedData">The context that it was encrypted with, which may be empty.</param>
    /// <param name="plaintext">The plaintext, or null if the message is bad or its key is unknown.</param>
    /// <returns>Whether the message decrypts with this ring and context.</returns>
    public bool TryDecryptWithAssociatedData(
        ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> associatedData, [NotNullWhen(true)] out byte[]? plaintext)
    {
        plaintext = Open(ciphertext, associatedData);
        return plaintext is not null;
    }

    /// <summary>Decrypts a message that is bound to a context into the caller's buffer, or tells that it can't.</summary>
    /// <param name="ciphertext">The message.</param>
    /// <param name="associatedData">The context that it was encrypted with, which may be empty.</param>
    /// <param name="destination">
    /// Room for the plaintext, apart from both inputs. The message's length is enough. It is wiped if the message is bad.
    /// </param>
    /// <param name="bytesWritten">The plaintext's length, or 0 if the message is bad or its key is unknown.</param>
    /// <returns>Whether the message decrypts with this ring and context.</returns>
    /// <exception cref="ArgumentException">The destination is too short or overlaps an input.</exception>
    public bool TryDecryptWithAssociatedData(
        ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> associatedData, Span<byte> destination, out int bytesWritten)
    {
        Errors.ThrowIfOverlapping(ciphertext, destination);
        if (FindService(ciphertext) is { } service
            && service.TryDecryptWithAssociatedData(ciphertext[RingHeader.Size..], associatedData, destination, out bytesWritten))
        {
            return true;
        }

        return TryOpenPlain(ciphertext, associatedData, destination, out bytesWritten);
    }

    /// <summary>Wipes the keys. Calls under way are safe, and later ones that need a key throw.</summary>
    public void Dispose()
    {
        _disposed = true;
        FileSecret.Dispose();
        foreach (RingMember member in _members)
        {
            member.Dispose();
        }
    }

    private static void Check(RingKey key, HashSet<uint> ids, string parameter)
    {
        ArgumentNullException.ThrowIfNull(key, parameter);
        if (!ids.Add(key.Id))
        {
            throw new ArgumentException(Invariant($"Two keys have the id {key.Id}. Give each its own."), parameter);
        }

        if (!key.Algorithm.IsAuthenticated)
        {
            throw new ArgumentException(
                Invariant($"A ring needs authenticated ciphers, and key {key.Id} is for {key.Algorithm.Title}. Use AES-GCM."),
                parameter);
        }
    }

    private CryptoService? FindService(ReadOnlySpan<byte> message)
    {
        ObjectDisposedException.ThrowIf(_disposed, this);
        ulong header = RingHeader.Read(message);
        foreach (RingMember member in _members)
        {
            if (member.Header == header)
            {
                return member.Service;
            }
        }

        return null;
    }

    private byte[]? Open(ReadOnlySpan<byte> message, ReadOnlySpan<byte> data)
    {
        if (FindService(message) is { } service
            && service.TryDecryptWithAssociatedData(message[RingHeader.Size..], data, out byte[]? plaintext))
        {
            return plaintext;
        }

        return OpenPlain(message, data);
    }

    // A plain message starts with random bytes, which may look like any header, so every refused message is tried as one.
    private byte[]? OpenPlain(ReadOnlySpan<byte> message, ReadOnlySpan<byte> data)
    {
        foreach (CryptoService service in _plainServices)
        {
            if (service.TryDecryptWithAssociatedData(message, data, out byte[]? plaintext))
            {
                return plaintext;
            }
        }

        return null;
    }

    private bool TryOpenPlain(ReadOnlySpan<byte> message, ReadOnlySpan<byte> data, Span<byte> destination, out int written)
    {
        Errors.ThrowIfOverlapping(data, destination);
        foreach (CryptoService service in _plainServices)
        {
            if (destination.Length >= service.GetMaxPlaintextLength(message.Length))
            {
                if (service.TryDecryptWithAssociatedData(message, data, destination, out written))
                {
                    return true;
                }
            }
            else if (service.TryDecryptWithAssociatedData(message, data, out byte[]? plaintext))
            {
                // Only now is a short destination the caller's fault: it may have been sized for another key's message.
                written = Move(plaintext, destination);
                return true;
            }
        }

        CryptographicOperations.ZeroMemory(destination);
        written = 0;
        return false;
    }

    private static int Move(byte[] plaintext, Span<byte> destination)
    {
        bool fits = plaintext.AsSpan().TryCopyTo(destination);
        CryptographicOperations.ZeroMemory(plaintext);
        return fits ? plaintext.Length : throw Errors.ShortDestination(destination, plaintext.Length);
    }

    private CryptographicException Refusal(ReadOnlySpan<byte> message) =>
        FindService(message) is null ? RingHeader.Refusal(message, _plainServices.Length > 0) : Errors.DoesNotDecrypt();
}
