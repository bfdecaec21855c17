using System.Security.Cryptography;

namespace CipherBench.Files;

/// <summary>The files of <c>openssl enc</c>: "Salted__", an 8-byte salt, then CBC ciphertext. It takes a password.</summary>
/// <remarks>
/// For exchange with other software. It can't detect changes, and about one wrong password in 256 gives rubbish.
/// </remarks>
public sealed class OpenSslFormat : FileFormat
{
    private const int SaltSize = 8;
    private const int BlowfishKeyBits = 128;

    private readonly FileCipher _cipher;

    private readonly OpenSslKeyDerivation _derivation;
    private readonly int _keyBits;

    /// <summary>Checks the choices.</summary>
    /// <param name="cipher">AES, 3DES or Blowfish, or null for AES-256. Blowfish has 128 bits here, as in OpenSSL.</param>
    /// <param name="derivation">The key derivation, or null for that of <c>openssl enc -pbkdf2</c>.</param>
    /// <exception cref="ArgumentException">OpenSSL has no such cipher, or the algorithm doesn't take a choice.</exception>
    public OpenSslFormat(FileCipher? cipher = null, OpenSslKeyDerivation? derivation = null)
    {
        _cipher = cipher ?? new FileCipher();
        _derivation = derivation ?? OpenSslKeyDerivation.Pbkdf2(HashAlgorithmName.SHA256);
        _keyBits = (Algorithm.Name, _cipher.KeyBits) switch
        {
            ("aes" or "3des", var bits) => bits ?? Algorithm.DefaultKeyBits,
            ("blowfish", null or BlowfishKeyBits) => BlowfishKeyBits,
            ("blowfish", _) => throw new ArgumentException("OpenSSL's files use Blowfish with 128 bits only.", nameof(cipher)),
            _ => throw new ArgumentException(
                $"The OpenSSL format takes AES, 3DES or Blowfish, not {Algorithm.Title}.", nameof(cipher)),
        };
        _cipher.ToOptions();
    }

    /// <summary>Gets the padding; PKCS #7 by default, and none for <c>-nopad</c>.</summary>
    public CbcPadding DangerousPadding { get; init => field = _cipher.ToOptions(padding: value).DangerousPadding; }

    /// <inheritdoc/>
    public override bool DetectsTampering => false;

    private static ReadOnlySpan<byte> Magic => FileSignature.OpenSsl;

    private CipherAlgorithm Algorithm => _cipher.AlgorithmOrDefault;

    private protected override async Task WriteAsync(StreamPair streams, FileSecret secret)
    {
        ThrowIfNotPassword(secret);
        if (_derivation.IsLegacy)
        {
            throw new NotSupportedException("The legacy key derivation is only for reading old files. Encrypt with PBKDF2.");
        }

        byte[] salt = RandomNumberGenerator.GetBytes(SaltSize);
        using CryptoService service = CreateService(secret, salt);
        await streams.WriteAsync((byte[])[.. Magic, .. salt]).ConfigureAwait(false);
        await streams.EncryptAsync(service).ConfigureAwait(false);
    }

    private protected override async Task ReadAsync(StreamPair streams, FileSecret secret)
    {
        ThrowIfNotPassword(secret);
        byte[] header = new byte[Magic.Length + SaltSize];
        int length = await streams.FillAsync(header).ConfigureAwait(false);
        if (length < header.Length || !header.AsSpan().StartsWith(Magic))
        {
            throw FileSignature.Mismatch(header.AsSpan(0, length), "a salted OpenSSL file");
        }

        using CryptoService service = CreateService(secret, header[Magic.Length..]);
        try
        {
            await streams.DecryptAsync(service).ConfigureAwait(false);
        }
        catch (CryptographicException cause)
        {
            throw new CryptographicException(
                $"The file doesn't decrypt as {Algorithm.Title}-{_keyBits} under {_derivation}. Likely causes: "
                + "a wrong password; another cipher, digest or iteration count; the other key derivation (OpenSSL uses the "
                + "legacy one unless given -pbkdf2 or -iter, with MD5 before version 1.1.0); or a damaged file.",
                cause);
        }
    }

    private static void ThrowIfNotPassword(FileSecret secret)
    {
        if (secret.Kind != SecretKind.Password)
        {
            throw new ArgumentException(
                "The OpenSSL format takes a password. Files made with a key (-K) are raw.", nameof(secret));
        }
    }

    private CryptoService CreateService(FileSecret secret, byte[] salt)
    {
        int keyLength = Algorithm.GetKeyLength(_keyBits);
        byte[] derived = _derivation.Derive(secret.Bytes, salt, keyLength + Algorithm.IvSize);
        try
        {
            CryptoOptions options = _cipher.ToOptions(iv: derived.AsMemory(keyLength), DangerousPadding);
            return Algorithm.CreateService(derived.AsSpan(0, keyLength), options);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(derived);
        }
    }
}
