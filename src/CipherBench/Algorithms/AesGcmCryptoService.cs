using CipherBench.Providers.BouncyCastle;
using CipherBench.Providers.DotNet;
using CipherBench.Providers.Tuned.HardwareAes;
using Org.BouncyCastle.Crypto;
using Org.BouncyCastle.Crypto.Modes;

namespace CipherBench;

/// <summary>AES-GCM (NIST SP 800-38D) with a 12-byte nonce and a 16-byte tag.</summary>
/// <remarks>
/// It detects any change. A message is held in memory and has at most 1 GB. Use a key for under 2^32 messages.
/// </remarks>
/// <param name="key">16, 24 or 32 bytes.</param>
/// <param name="options">The options, or null for the defaults.</param>
public sealed class AesGcmCryptoService(ReadOnlySpan<byte> key, CryptoOptions? options = null)
    : CryptoService(Definition, key, options)
{
    /// <summary>Gets the algorithm's sizes, standing and providers. It also generates keys.</summary>
    public static CipherAlgorithm Definition { get; } = new(
        "aes-gcm",
        CipherFamily.Authenticated,
        [256, 192, 128],
        new CipherProvider(ProviderNames.DotNet, DotNetAuthenticatedEngine.ForAesGcm),
        new CipherProvider(
            ProviderNames.BouncyCastle,
            key => new BouncyAuthenticatedEngine(() => new GcmBlockCipher(AesUtilities.CreateEngine()), key))
        {
            TakesOtherNonceSizes = true,
        },
        new CipherProvider(ProviderNames.Tuned, key => new TunedAesGcmEngine(key))
        {
            UnavailableReason = AesInstructions.UnavailableReason,
        })
    {
        Title = "AES-GCM",
        OtherIvSizes = [.. Enumerable.Range(1, 256)],
        Standing = new(StandingLevel.Recommended, "It hides data and detects changes."),
    };
}
