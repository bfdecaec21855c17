namespace CipherBench;

/// <summary>The choices made when a <see cref="CryptoService"/> is created. The service keeps its own copy.</summary>
public sealed class CryptoOptions
{
    internal static readonly CryptoOptions Default = new();

    /// <summary>Gets the most threads that one call can use.</summary>
    internal static int MaxThreads => 64;

    /// <summary>Gets the provider's name (see <see cref="ProviderNames"/>), or null for the algorithm's default.</summary>
    public string? Provider { get; init; }

    /// <summary>Gets how many threads one call may use, from 1 (the default) to 64. All give the same bytes.</summary>
    /// <remarks>
    /// CTR, ECB, RSA, stream ciphers that can seek, and decryption in CBC and CFB are split. In the rest each block
    /// needs the one before. Symmetric inputs under 512 KB stay on the calling thread.
    /// </remarks>
    public int Threads { get; init; } = 1;

    /// <summary>Gets context that an authenticated cipher binds to every message without storing it.</summary>
    public ReadOnlyMemory<byte> AssociatedData { get; init; }

    /// <summary>Gets an IV or nonce for every message, in place of a fresh one. Messages are then bare ciphertext.</summary>
    /// <remarks>
    /// For exchange with other software only. Encrypting two messages with one key and IV shows how they relate, and
    /// with a stream or authenticated cipher it gives away the XOR of their plaintexts. With AES-GCM or Poly1305 it also
    /// allows forgery. AES-GCM takes 1 to 256 bytes here, and ChaCha20 also takes OpenSSL's 16, which start with a counter.
    /// </remarks>
    public ReadOnlyMemory<byte> DangerousFixedIv { get; init; }

    /// <summary>Gets the padding in CBC and ECB; PKCS #7 by default.</summary>
    /// <remarks>
    /// For exchange with other software only: no padding and zeros don't record the plaintext's length. A service never
    /// pads in CTR, CFB or OFB. For data that is padded there, use <see cref="Files.RawFormat.DangerousPadding"/>.
    /// </remarks>
    public CbcPadding DangerousPadding { get; init; }

    /// <summary>Gets whether the padding also applies in CTR, CFB and OFB, as it does in Java and CryptoJS.</summary>
    internal bool PadsEveryMode { get; init; }

    /// <summary>Gets whether an authenticated cipher's tag comes before the ciphertext.</summary>
    internal bool TagFirst { get; init; }

    /// <summary>Gets whether IVs are counted, not drawn. They then repeat between engines, so it is only for timing.</summary>
    internal bool CountsIvs { get; init; }

    /// <summary>Gets how calls are cut up, which is also only for timing.</summary>
    internal Framing.Pieces? Pieces { get; init; }
}
