using CipherBench.Engines;

namespace CipherBench.Framing;

/// <summary>An authenticated message: the ciphertext and its tag. It always arrives as one chunk.</summary>
internal sealed class AuthenticatedMessageCipher(MessageFormat format, MessageCipherPool keys) : MessageCipher(format)
{
    private readonly AuthenticatedEngine _engine = keys.CreateEngine<AuthenticatedEngine>();
    private readonly byte[] _paddedNonce = new byte[CacheLine + format.IvSize + CacheLine];
    private readonly int _tagSize = format.Algorithm.TagSize;

    private Span<byte> Nonce => _paddedNonce.AsSpan(CacheLine..^CacheLine);

    protected override int Seal(ReadOnlySpan<byte> input, Span<byte> destination, bool isFinal, ReadOnlySpan<byte> data)
    {
        int length = input.Length + _tagSize;
        _engine.Encrypt(Nonce, data, input, destination[..length]);
        if (Format.TagFirst)
        {
            MoveTagToFront(destination[..length]);
        }

        return length;
    }

    protected override int Open(ReadOnlySpan<byte> input, Span<byte> destination, bool isFinal, ReadOnlySpan<byte> data)
    {
        int length = input.Length - _tagSize;
        Errors.ThrowIfShort(destination, length);
        ReadOnlySpan<byte> body = Format.TagFirst ? WithTagLast(input) : input;
        return _engine.TryDecrypt(Nonce, data, body, destination[..length]) ? length : Refused;
    }

    public override void Dispose() => _engine.Dispose();

    protected override void Start(ReadOnlySpan<byte> iv) => iv.CopyTo(Nonce);

    private void MoveTagToFront(Span<byte> body)
    {
        Span<byte> tag = stackalloc byte[_tagSize];
        body[^tag.Length..].CopyTo(tag);
        body[..^tag.Length].CopyTo(body[tag.Length..]);
        tag.CopyTo(body);
    }

    private byte[] WithTagLast(ReadOnlySpan<byte> body) => [.. body[_tagSize..], .. body[.._tagSize]];
}
