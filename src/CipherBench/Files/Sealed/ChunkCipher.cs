using System.Security.Cryptography;
using CipherBench.Framing;
using static System.FormattableString;

namespace CipherBench.Files.Sealed;

/// <summary>
/// Turns a chunk into a record (IV, ciphertext, MAC) and back, under the chunk's own key. Safe on many threads.
/// </summary>
/// <remarks>
/// The last chunk is the only one under 1 MB, and may be empty, so a record's length says whether it is the last.
/// </remarks>
internal sealed class ChunkCipher : IDisposable
{
    public const int PlaintextSize = 1024 * 1024;

    private const int MacSize = KeySchedule.MacSize;

    private readonly SealedHeader _header;
    private readonly KeySchedule _keys;
    private readonly CryptoOptions _options;

    public ChunkCipher(SealedHeader header, KeySchedule keys, string? provider)
    {
        (_header, _keys, _options) = (header, keys, new CryptoOptions { Provider = provider });
        using CryptoService first = CreateService(0);
        RecordSize = (int)first.GetCiphertextLength(PlaintextSize) + MacSize;
    }

    /// <summary>Gets the length of every record but the last.</summary>
    public int RecordSize { get; }

    public Memory<byte> Seal(long index, ReadOnlySpan<byte> plaintext, SecretBuffer output)
    {
        using CryptoService service = CreateService(index);
        Memory<byte> record = output.Take((int)service.GetCiphertextLength(plaintext.Length) + MacSize);
        Span<byte> message = record.Span[..^MacSize];
        service.Encrypt(plaintext, message);
        _keys.ComputeChunkMac(index, isLast: plaintext.Length < PlaintextSize, message, record.Span[^MacSize..]);
        return record;
    }

    public Memory<byte> Open(long index, ReadOnlySpan<byte> record, SecretBuffer output)
    {
        if (record.Length < MacSize)
        {
            throw new CryptographicException("The file ends before its last chunk: it was cut short. Get a complete copy.");
        }

        Span<byte> mac = stackalloc byte[MacSize];
        _keys.ComputeChunkMac(index, isLast: record.Length < RecordSize, record[..^MacSize], mac);
        if (!CryptographicOperations.FixedTimeEquals(mac, record[^MacSize..]))
        {
            throw new CryptographicException(
                Invariant($"Chunk {index + 1} fails its check: the file was changed, cut short or added to. Get another copy."));
        }

        using CryptoService service = CreateService(index);
        Memory<byte> plaintext = output.Take(record.Length);
        bool decrypts = service.TryDecrypt(record[..^MacSize], plaintext.Span, out int length);

        // Seeking relies on every full record holding exactly one chunk.
        return decrypts && (record.Length < RecordSize || length == PlaintextSize)
            ? plaintext[..length]
            : throw new CryptographicException(
                Invariant($"Chunk {index + 1} passes its check but doesn't decrypt: a faulty program or provider handled it."));
    }

    /// <summary>Wipes the file's keys.</summary>
    public void Dispose() => _keys.Dispose();

    private CryptoService CreateService(long index)
    {
        Span<byte> key = stackalloc byte[_header.Algorithm.GetKeyLength(_header.KeyBits)];
        try
        {
            _keys.DeriveChunkKey(index, key);
            return _header.Algorithm.CreateService(key, _options);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(key);
        }
    }
}
