using System.Buffers;
using System.Security.Cryptography;
using System.Text;
using CipherBench.Files.Sealed;
using CipherBench.Keys;

namespace CipherBench.Files;

/// <summary>A symmetric key, password, RSA key or key ring. Disposal wipes it; calls already under way finish.</summary>
public sealed class FileSecret : IDisposable
{
    private const int LongestKey = 64;

    private static readonly SearchValues<byte> HexLine = SearchValues.Create("0123456789ABCDEFabcdef\r\n"u8);
    private static readonly UTF8Encoding StrictUtf8 = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

    private readonly Lock _gate = new();
    private readonly byte[] _bytes;
    private bool _disposed;

    private FileSecret(SecretKind kind, byte[] bytes)
    {
        Kind = kind;
        _bytes = bytes;
    }

    /// <summary>Gets whether this is a public key, which is no secret.</summary>
    /// <remarks>
    /// CipherBench 1.0 took a public key in hex for a symmetric key. What it encrypted that way still decrypts with the same
    /// key file, so anyone who has the public key can read it. Warn if a decryption succeeds while this is true.
    /// </remarks>
    public bool IsPublicKey { get; private init; }

    internal SecretKind Kind { get; }

    /// <summary>Gets a key ring's keys besides the primary, or null if this isn't a key ring.</summary>
    internal FileSecret[]? OtherKeys { get; private init; }

    internal byte[] Bytes
    {
        get
        {
            ObjectDisposedException.ThrowIf(_disposed, this);
            return _bytes;
        }
    }

    /// <summary>Gets the bytes that an RSA key was decoded from, which version 1.0 used as a symmetric key.</summary>
    private byte[] FormerKey { get; init; } = [];

    /// <summary>Takes a random symmetric key. For a key file or an RSA key, use <c>FromKeyFile</c>.</summary>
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
            : FromDecodedKey(key.ToArray());
    }

    /// <summary>Reads a key file: a symmetric key in hex, or a private or public RSA key in PEM, DER, Base64 or hex.</summary>
    /// <param name="content">The file's bytes. Letter case, white space and a byte-order mark make no difference to hex.</param>
    /// <returns>The secret, for the caller to dispose.</returns>
    /// <exception cref="ArgumentException">
    /// The content isn't a key, or is longer than <see cref="KeyFile.MaxLength"/>.
    /// </exception>
    public static FileSecret FromKeyFile(ReadOnlySpan<byte> content) => FromKeyFile(content, KeyEncoding.Hex);

    /// <summary>Reads a key file whose symmetric key has a given encoding. An RSA key is recognised in any.</summary>
    /// <param name="content">The file's bytes.</param>
    /// <param name="encoding">How the key is written.</param>
    /// <returns>The secret, for the caller to dispose.</returns>
    /// <exception cref="ArgumentException">
    /// The content isn't a key in that encoding, or is longer than <see cref="KeyFile.MaxLength"/>.
    /// </exception>
    public static FileSecret FromKeyFile(ReadOnlySpan<byte> content, KeyEncoding encoding)
    {
        (byte[] bytes, bool isKeyPair) = KeyFileReader.Decode(content, encoding);
        if (!isKeyPair)
        {
            return FromDecodedKey(bytes);
        }

        using var decoded = new FileSecret(SecretKind.Key, bytes);
        return FromRsa(decoded.Bytes, formerKey: []);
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

    /// <summary>Takes a ring's keys for <see cref="SealedFormat"/>. The primary key seals, and any of them opens.</summary>
    /// <param name="ring">The ring, whose keys are copied. A file is the same as under that key by itself.</param>
    /// <returns>The secret, for the caller to dispose.</returns>
    public static FileSecret FromKeyRing(KeyRing ring)
    {
        ArgumentNullException.ThrowIfNull(ring);
        return ring.FileSecret.Copy();
    }

    /// <summary>Wipes the secret. Later calls with it throw <see cref="ObjectDisposedException"/>.</summary>
    public void Dispose()
    {
        lock (_gate)
        {
            _disposed = true;
            CryptographicOperations.ZeroMemory(_bytes);
            CryptographicOperations.ZeroMemory(FormerKey);
            foreach (FileSecret other in OtherKeys ?? [])
            {
                other.Dispose();
            }
        }
    }

    /// <summary>Copies a ring's keys, the primary first. Others too short to have sealed a file are left out.</summary>
    internal static FileSecret FromRingKeys(RingKey[] keys) => new(SecretKind.Key, keys[0].Key.ToArray())
    {
        OtherKeys =
        [
            .. from other in keys.Skip(1)
               where other.Key.Length * 8 >= SealedHeader.ShortestKeyBits
               select new FileSecret(SecretKind.Key, other.Key.ToArray()),
        ],
    };

    internal void ThrowIfItOnlyOpens()
    {
        if (IsPublicKey && Kind == SecretKind.Key)
        {
            throw Refuse(
                "This is a public key, so anyone could open what it encrypted as a symmetric key. "
                + "Of public keys, only RSA with 2048, 3072 or 4096 bits can encrypt.");
        }
    }

    // Each call works on a copy, so that disposal on another thread can't make it encrypt under zeros.
    internal FileSecret Copy()
    {
        lock (_gate)
        {
            return new FileSecret(Kind, [.. Bytes])
            {
                IsPublicKey = IsPublicKey,
                FormerKey = [.. FormerKey],
                OtherKeys = OtherKeys?.Select(other => other.Copy()).ToArray(),
            };
        }
    }

    /// <summary>Gives the secret in the form that opens data which was encrypted under this kind.</summary>
    internal FileSecret CopyToOpen(SecretKind kind) =>
        kind == SecretKind.Key && FormerKey.Length > 0 ? new FileSecret(kind, [.. FormerKey])
        : Kind == SecretKind.Rsa && IsPublicKey ? throw Refuse(
            "This is an RSA public key, which only encrypts. Give the private key.")
        : Copy();

    /// <summary>Takes over bytes that were given as a symmetric key, and may turn out to be half of a key pair.</summary>
    private static FileSecret FromDecodedKey(byte[] bytes)
    {
        if (KeyPairShape.Find(bytes) is not { } half)
        {
            return new FileSecret(SecretKind.Key, bytes);
        }

        try
        {
            return FromRsa(half.Key, formerKey: bytes);
        }
        catch (ArgumentException)
        {
            return new FileSecret(SecretKind.Key, bytes) { IsPublicKey = half.IsPublic };
        }
        finally
        {
            CryptographicOperations.ZeroMemory(half.Key);
        }
    }

    private static FileSecret FromRsa(byte[] key, byte[] formerKey)
    {
        PreparedKey rsa = RsaCryptoService.Definition.KeyRules.Prepare(RsaCryptoService.Definition, key);
        return new FileSecret(SecretKind.Rsa, rsa.Bytes) { IsPublicKey = !rsa.CanDecrypt, FormerKey = formerKey };
    }

#pragma warning disable CA2208 // The formats' parameter has this name.
    private static ArgumentException Refuse(string message) => new(message, "secret");
#pragma warning restore CA2208
}
