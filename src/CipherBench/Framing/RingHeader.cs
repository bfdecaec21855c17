using System.Buffers.Binary;
using System.Security.Cryptography;
using static System.FormattableString;

namespace CipherBench.Framing;

/// <summary>The start of a key ring's message: version (1), key id (4) and check (3). See docs/formats.md.</summary>
/// <remarks>
/// The check is no defence against forgery. It tells an unknown id from a damaged one, and from a plain message's random
/// start. A header is held as one big-endian number, so that finding its key takes one comparison for each key.
/// </remarks>
internal static class RingHeader
{
    public const int Size = sizeof(ulong);

    private const byte Version = 1;
    private const int CheckAt = 5;

    public static ulong For(uint keyId) => Create(Version, keyId);

    /// <summary>Gives the first bytes of a message. One that is too short gives 0, which is no key's header.</summary>
    public static ulong Read(ReadOnlySpan<byte> message) =>
        message.Length < Size ? 0 : BinaryPrimitives.ReadUInt64BigEndian(message);

    public static void Write(ulong header, Span<byte> message) => BinaryPrimitives.WriteUInt64BigEndian(message, header);

    /// <summary>Derives the key of the messages that have this header.</summary>
    /// <remarks>That authenticates the header at no cost to a call, and keeps these messages apart from plain ones.</remarks>
    public static void DeriveKey(ulong header, ReadOnlySpan<byte> key, Span<byte> messageKey)
    {
        Span<byte> salt = stackalloc byte[Size];
        Write(header, salt);
        HKDF.DeriveKey(HashAlgorithmName.SHA256, key, messageKey, salt, "cipherbench key ring v1 message key"u8);
    }

    /// <summary>Gives the error for a message that doesn't start with the header of any key in the ring.</summary>
    public static CryptographicException Refusal(ReadOnlySpan<byte> message, bool triedAsPlain)
    {
        if (message.Length >= Size)
        {
            byte version = message[0];
            uint keyId = BinaryPrimitives.ReadUInt32BigEndian(message[1..]);
            if (Read(message) == Create(version, keyId))
            {
                return version == Version
                    ? new UnknownKeyException(keyId)
                    : new CryptographicException(Invariant($"The message has version {version}, and needs a newer CipherBench."));
            }
        }

        return triedAsPlain
            ? Errors.DoesNotDecrypt()
            : new CryptographicException(
                "The message has no key ring header: it was changed or cut short, or a plain service made it. "
                + $"For a plain service's messages, set {nameof(RingKey.OpensPlainMessages)} on its key.");
    }

    private static ulong Create(byte version, uint keyId)
    {
        Span<byte> header = stackalloc byte[Size];
        header[0] = version;
        BinaryPrimitives.WriteUInt32BigEndian(header[1..], keyId);
        SHA256.HashData(header[..CheckAt]).AsSpan(0, Size - CheckAt).CopyTo(header[CheckAt..]);
        return Read(header);
    }
}
