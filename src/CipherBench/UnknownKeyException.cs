using System.Security.Cryptography;
using static System.FormattableString;

namespace CipherBench;

/// <summary>A message has a sound header, but names a key that the <see cref="KeyRing"/> doesn't have.</summary>
public sealed class UnknownKeyException : CryptographicException
{
    internal UnknownKeyException(uint keyId)
        : base(Invariant($"The message needs key {keyId}, which isn't in this ring. Add that key to the ring.")) =>
        KeyId = keyId;

    /// <summary>Gets the id in the message. Anyone could have written it, since only its key can verify it.</summary>
    public uint KeyId { get; }
}
