using System.Security.Cryptography;
using CipherBench.Files.Sealed;

namespace CipherBench.Files;

/// <summary>CipherBench's own format: encrypt-then-MAC in chunks of 1 MB, on all cores. It takes any kind of secret.</summary>
/// <remarks>
/// The file names its cipher, so decrypting needs only the secret. No chunk is decrypted or written before it is verified,
/// but the file is known to be whole only when the call returns. An RSA key doesn't prove who sealed a file. The format,
/// set out in docs/sealed-format.md, has not been audited.
/// </remarks>
public sealed class SealedFormat : FileFormat
{
    private readonly FileCipher _cipher;

    /// <summary>Checks the choices.</summary>
    /// <param name="cipher">
    /// The chunk cipher, or null for AES-256: a built-in one other than XOR and RSA, of 128 bits or more.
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
        new FileCipher { Algorithm = candidate, Provider = _cipher.Provider, Threads = _cipher.Threads }.ToOptions();
    }

    /// <inheritdoc/>
    public override bool DetectsTampering => true;

    private int KeyBits => _cipher.KeyBits ?? _cipher.AlgorithmOrDefault.DefaultKeyBits;

    private protected override async Task WriteAsync(StreamPair streams, FileSecret secret)
    {
        (SealedHeader header, byte[] fileKey) = FileKey.Create(_cipher.AlgorithmOrDefault, KeyBits, secret);
        using var keys = new KeySchedule(header, fileKey);
        var chunks = new ChunkCipher(header, keys, _cipher.Provider);
        await streams.WriteAsync((byte[])[.. header.ToBytes(), .. keys.HeaderMac]).ConfigureAwait(false);
        await ChunkPipeline.RunAsync(streams, ChunkCipher.PlaintextSize, chunks.Seal, _cipher.Threads).ConfigureAwait(false);
    }

    private protected override async Task ReadAsync(StreamPair streams, FileSecret secret)
    {
        FileSecret.ThrowIfPublic(secret);
        (SealedHeader header, byte[] mac) = await SealedHeader.ReadAsync(streams).ConfigureAwait(false);
        using var keys = new KeySchedule(header, FileKey.Recover(header, secret));
        if (!CryptographicOperations.FixedTimeEquals(mac, keys.HeaderMac))
        {
            string what = secret.Kind == SecretKind.Password ? "password" : "key";
            throw new CryptographicException($"The {what} is wrong, or the file's header was changed. Check the {what}.");
        }

        CipherAlgorithm algorithm = _cipher.Algorithm ?? header.Algorithm;
        if (algorithm.Origin != header.Algorithm || header.KeyBits != (_cipher.KeyBits ?? header.KeyBits))
        {
            throw new CryptographicException(
                $"The file was sealed with {header.Algorithm.Title}-{header.KeyBits}, not the cipher asked for. Name none.");
        }

        var chunks = new ChunkCipher(header with { Algorithm = algorithm }, keys, _cipher.Provider);
        await ChunkPipeline.RunAsync(streams, chunks.RecordSize, chunks.Open, _cipher.Threads).ConfigureAwait(false);
    }
}
