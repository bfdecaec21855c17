namespace CipherBench.Engines;

/// <summary>A block cipher from a library that offers only CBC. The other modes then run one block at a time.</summary>
public abstract class CbcEngine : BlockEngine
{
    /// <summary>Gets or sets a block of zeros, from the service. One block of CBC under that is the bare cipher.</summary>
    internal byte[] ZeroIv { get; set; } = [];

    /// <summary>Encrypts one or more whole blocks in CBC. No state carries over to the next call.</summary>
    /// <param name="iv">The block that comes before the first.</param>
    /// <param name="input">The plaintext blocks.</param>
    /// <param name="output">Receives the ciphertext; as long as <paramref name="input"/>.</param>
    public abstract void Encrypt(ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output);

    /// <summary>Decrypts one or more whole blocks in CBC. No state carries over to the next call.</summary>
    /// <param name="iv">The block that comes before the first.</param>
    /// <param name="input">The ciphertext blocks.</param>
    /// <param name="output">Receives the plaintext; as long as <paramref name="input"/>.</param>
    public abstract void Decrypt(ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output);

    /// <inheritdoc/>
    public sealed override void EncryptBlocks(ReadOnlySpan<byte> input, Span<byte> output)
    {
        for (int at = 0; at < input.Length; at += ZeroIv.Length)
        {
            Encrypt(ZeroIv, input.Slice(at, ZeroIv.Length), output.Slice(at, ZeroIv.Length));
        }
    }

    /// <inheritdoc/>
    public sealed override void DecryptBlocks(ReadOnlySpan<byte> input, Span<byte> output)
    {
        for (int at = 0; at < input.Length; at += ZeroIv.Length)
        {
            Decrypt(ZeroIv, input.Slice(at, ZeroIv.Length), output.Slice(at, ZeroIv.Length));
        }
    }

    /// <inheritdoc/>
    protected internal sealed override bool TryEncrypt(
        BlockMode mode, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output)
    {
        if (mode == BlockMode.Cbc)
        {
            Encrypt(iv, input, output);
        }

        return mode == BlockMode.Cbc;
    }

    /// <inheritdoc/>
    protected internal sealed override bool TryDecrypt(
        BlockMode mode, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output)
    {
        if (mode == BlockMode.Cbc)
        {
            Decrypt(iv, input, output);
        }

        return mode == BlockMode.Cbc;
    }
}
