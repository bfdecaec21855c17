namespace CipherBench.Engines;

/// <summary>An authenticated cipher that takes a whole message at a time.</summary>
public abstract class AuthenticatedEngine : CipherEngine
{
    /// <summary>The length of the tag in bytes, for every algorithm but the two of AEGIS, whose tags have 32.</summary>
    public const int TagSize = 16;

    /// <summary>Encrypts and authenticates a message.</summary>
    /// <param name="nonce">The message's nonce.</param>
    /// <param name="associatedData">Data that is authenticated but not encrypted; may be empty.</param>
    /// <param name="input">The plaintext; may be empty.</param>
    /// <param name="output">Receives the ciphertext, then the tag; exactly that long.</param>
    public abstract void Encrypt(
        ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> associatedData, ReadOnlySpan<byte> input, Span<byte> output);

    /// <summary>Checks and decrypts a message.</summary>
    /// <param name="nonce">The message's nonce.</param>
    /// <param name="associatedData">The data that was authenticated with it.</param>
    /// <param name="input">The ciphertext, then the tag.</param>
    /// <param name="output">Receives the plaintext; exactly that long. The caller wipes it on failure.</param>
    /// <returns>Whether the tag was right.</returns>
    public abstract bool TryDecrypt(
        ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> associatedData, ReadOnlySpan<byte> input, Span<byte> output);
}
