using System.Globalization;
using CipherBench.Engines;

namespace CipherBench.TestCiphers;

/// <summary>
/// Bouncy Castle's Blowfish, doing more work on large inputs by the share in slowdown.txt beside this assembly.
/// </summary>
public sealed class SlowableBlowfish : ICipherPlugin
{
    private const int LeastSlowed = 4096;

    private static readonly string Setting =
        Path.Combine(Path.GetDirectoryName(typeof(Engine).Assembly.Location)!, "slowdown.txt");

    private static readonly double Slowdown =
        File.Exists(Setting) ? double.Parse(File.ReadAllText(Setting), CultureInfo.InvariantCulture) : 0;

    public CipherCatalog Extend(CipherCatalog catalog) => catalog.WithProvider(
        "blowfish", new CipherProvider(
            "slowable", key => new Engine((BlockEngine)BlowfishCryptoService.Definition.DefaultProvider.CreateEngine(key))));

    private sealed class Engine(BlockEngine real) : BlockEngine
    {
        public override void EncryptBlocks(ReadOnlySpan<byte> input, Span<byte> output) => real.EncryptBlocks(input, output);

        public override void DecryptBlocks(ReadOnlySpan<byte> input, Span<byte> output) => real.DecryptBlocks(input, output);

        protected internal override bool TryEncrypt(
            BlockMode mode, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output)
        {
            Waste(iv, input, output);
            mode.Encrypt(real, iv, input, output);
            return true;
        }

        protected internal override bool TryDecrypt(
            BlockMode mode, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output)
        {
            Waste(iv, input, output);
            mode.Decrypt(real, iv, input, output);
            return true;
        }

        protected override void Dispose(bool disposing)
        {
            real.Dispose();
            base.Dispose(disposing);
        }

        private void Waste(ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output)
        {
            for (int left =
                input.Length < LeastSlowed ? 0 : (int)(input.Length * Slowdown) / 8 * 8; left > 0; left -= input.Length)
            {
                int length = Math.Min(left, input.Length);
                BlockMode.Cbc.Encrypt(real, iv, input[..length], output[..length]);
            }
        }
    }
}
