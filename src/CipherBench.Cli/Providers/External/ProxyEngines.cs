using CipherBench.Engines;

namespace CipherBench.Cli.Providers.External;

/// <summary>Engines that call a worker, so that it is verified and analysed like any provider. They are never timed.</summary>
internal static class ProxyEngines
{
    public static CipherEngine Create(RemoteCipher cipher) => cipher.Algorithm switch
    {
        { Mode: not null } => new Block(cipher),
        { IsAuthenticated: true } => new Authenticated(cipher),
        { IsAsymmetric: true } => new Rsa(cipher),
        _ => new Keystream(cipher),
    };

    private sealed class Block(RemoteCipher cipher) : BlockEngine
    {
        public override void EncryptBlocks(ReadOnlySpan<byte> input, Span<byte> output) => EachBlock(true, input, output);

        public override void DecryptBlocks(ReadOnlySpan<byte> input, Span<byte> output) => EachBlock(false, input, output);

        protected internal override bool TryEncrypt(
            BlockMode mode, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output) =>
            Try(mode, true, iv, input, output);

        protected internal override bool TryDecrypt(
            BlockMode mode, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output) =>
            Try(mode, false, iv, input, output);

        private bool Try(BlockMode mode, bool encrypts, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output) =>
            cipher.Has(mode) && cipher.Transform(mode, encrypts, iv, input, output) is not null;

        // Every worker has CBC, and one block of that under a zero IV is the bare cipher.
        private void EachBlock(bool encrypts, ReadOnlySpan<byte> input, Span<byte> output)
        {
            int size = cipher.Algorithm.BlockSize;
            int done = Try(BlockMode.DangerousEcb, encrypts, [], input, output) ? input.Length : 0;
            for (int at = done; at < input.Length; at += size)
            {
                cipher.Transform(BlockMode.Cbc, encrypts, new byte[size], input.Slice(at, size), output.Slice(at, size));
            }
        }
    }

    /// <summary>
    /// A worker keeps nothing between requests, so the keystream is fetched from its start, twice as far each time.
    /// </summary>
    private sealed class Keystream(RemoteCipher cipher) : StreamEngine
    {
        private const int Longest = 64 << 20;

        private byte[] _nonce = [];
        private byte[] _stream = [];
        private long _position;

        public override void Start(ReadOnlySpan<byte> nonce) => (_nonce, _stream, _position) = (nonce.ToArray(), [], 0);

        public override void Transform(ReadOnlySpan<byte> input, Span<byte> output)
        {
            long end = _position + input.Length;
            if (end > _stream.Length)
            {
                _stream = end <= Longest
                    ? new byte[Math.Clamp(2L * _stream.Length, end, Longest)]
                    : throw new InputException(
                        "A worker's stream cipher is checked and analysed on at most 64 MB. Use a smaller input.");
                cipher.Transform(null, encrypts: true, _nonce, _stream, _stream);
            }

            for (int at = 0; at < input.Length; at++)
            {
                output[at] = (byte)(input[at] ^ _stream[_position++]);
            }
        }

        internal override void SkipFromStart(uint block) => _position = (long)block * cipher.Algorithm.BlockSize;
    }

    private sealed class Authenticated(RemoteCipher cipher) : AuthenticatedEngine
    {
        public override void Encrypt(
            ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> associatedData, ReadOnlySpan<byte> input, Span<byte> output) =>
            cipher.Transform(null, encrypts: true, nonce, input, output, associatedData);

        public override bool TryDecrypt(
            ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> associatedData, ReadOnlySpan<byte> input, Span<byte> output) =>
            cipher.Transform(null, encrypts: false, nonce, input, output, associatedData) is not null;
    }

    private sealed class Rsa(RemoteCipher cipher) : RsaEngine
    {
        public override void Encrypt(ReadOnlySpan<byte> input, Span<byte> output) =>
            cipher.Transform(null, encrypts: true, [], input, output);

        public override bool TryDecrypt(ReadOnlySpan<byte> input, Span<byte> output, out int written)
        {
            int? length = cipher.Transform(null, encrypts: false, [], input, output);
            written = length ?? 0;
            return length is not null;
        }
    }
}
