using System.Buffers;
using System.Security.Cryptography;
using System.Text;
using CipherBench.Keys;

namespace CipherBench.Files;

/// <summary>A symmetric key, a password or an RSA key. Disposal wipes it; calls already under way finish.</summary>
public sealed class FileSecret : IDisposable
{
    private const int LongestKey = 64;

    private static readonly SearchValues<byte> HexLine = SearchValues.Create("0123456789ABCDEFabcdef\r\n"u8);
    private static readonly UTF8Encoding StrictUtf8 = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

    private readonly Lock _gate = new();
    private readonly bool _canDecrypt;
    private bool _disposed;

    private FileSecret(SecretKind kind, byte[] bytes, bool canDecrypt = true) =>
        (Kind, Bytes, _canDecrypt) = (kind, bytes, canDecrypt);

    internal SecretKind Kind { get; }

    internal byte[] Bytes { get; }

    /// <summary>Takes a random symmetric key. For a key file or an RSA key, use <see cref="FromKeyFile"/>.</summary>
    /// <param name="key">The key itself, of up to 64 bytes, which is copied.</param>
    /// <returns>The secret, for the caller to dispose.</returns>
    /// <exception cref="ArgumentException">The key is empty, too long, or a line of hex.</exception>
    public static FileSecret FromKey(ReadOnlySpan<byte> key)
    {
        // Taken as a symmetric key, an RSA public key would open the files that it sealed.
        bool isKeyFile = key.Length > LongestKey
            || (key is [.., (byte)'\n'] && key.Length > 8 && !key.ContainsAnyExcept(HexLine));
        return key.IsEmpty || isKeyFile
            ? throw new ArgumentException(
                $"A key has 1 to {LongestKey} raw bytes. Read a key file or an RSA key with {nameof(FromKeyFile)}.", nameof(key))
            : new(SecretKind.Key, key.ToArray());
    }

    /// <summary>Reads a key file: a symmetric key in hex, or a private or public RSA key in PEM or DER.</summary>
    /// <param name="content">The file's bytes. Letter case, white space and a byte-order mark make no difference to hex.</param>
    /// <returns>The secret, for the caller to dispose.</returns>
    /// <exception cref="ArgumentException">
    /// The content isn't a key, or is longer than <see cref="KeyFile.MaxLength"/>.
    /// </exception>
    public static FileSecret FromKeyFile(ReadOnlySpan<byte> content)
    {
        (SecretKind kind, PreparedKey key) = KeyFile.Parse(content);
        return new FileSecret(kind, key.Bytes, key.CanDecrypt);
    }

    /// <summary>Takes a password as UTF-8, with no trimming or Unicode normalisation.</summary>
    /// <param name="password">The password, which is copied.</param>
    /// <returns>The secret, for the caller to dispose.</returns>
    /// <exception cref="ArgumentException">The password is empty, or has half a surrogate pair.</exception>
    public static FileSecret FromPassword(ReadOnlySpan<char> password)
    {
        byte[] bytes = new byte[StrictUtf8.GetByteCount(password)];
        StrictUtf8.GetBytes(password, bytes);
        using var encoded = new FileSecret(SecretKind.Password, bytes);
        return FromPassword(encoded.Bytes);
    }

    /// <summary>Takes a password that is already bytes, as one from an old system may be in another character set.</summary>
    /// <param name="password">The password, which is copied.</param>
    /// <returns>The secret, for the caller to dispose.</returns>
    /// <exception cref="ArgumentException">The password is empty.</exception>
    public static FileSecret FromPassword(ReadOnlySpan<byte> password) => password.IsEmpty
        ? throw new ArgumentException("The password is empty.", nameof(password))
        : new(SecretKind.Password, password.ToArray());

    /// <summary>Wipes the secret. Later calls with it throw <see cref="ObjectDisposedException"/>.</summary>
    public void Dispose()
    {
        lock (_gate)
        {
            _disposed = true;
            CryptographicOperations.ZeroMemory(Bytes);
        }
    }

    internal static void ThrowIfPublic(FileSecret secret)
    {
        if (!secret._canDecrypt)
        {
            throw new ArgumentException("This is an RSA public key, which only encrypts. Give the private key.", nameof(secret));
        }
    }

    // Each call works on a copy, so that disposal on another thread can't make it encrypt under zeros.
    internal FileSecret Copy()
    {
        lock (_gate)
        {
            ObjectDisposedException.ThrowIf(_disposed, this);
            return new FileSecret(Kind, [.. Bytes], _canDecrypt);
        }
    }
}
