using CipherBench.Providers.Tuned.HardwareAes;

namespace CipherBench;

/// <summary>AEGIS-128L (draft-irtf-cfrg-aegis-aead) with a 16-byte nonce and a 32-byte tag, as in libsodium.</summary>
/// <remarks>
/// Its only provider is the unaudited <see cref="ProviderNames.Tuned"/>, which needs the processor's AES instructions.
/// It detects any change. A message is held in memory and has at most 1 GB. Use a key for under 2^48 messages.
/// </remarks>
/// <param name="key">16 bytes.</param>
/// <param name="options">The options, or null for the defaults.</param>
public sealed class Aegis128LCryptoService(ReadOnlySpan<byte> key, CryptoOptions? options = null)
    : CryptoService(Definition, key, options)
{
    /// <summary>Gets the algorithm's sizes, standing and providers. It also generates keys.</summary>
    public static CipherAlgorithm Definition { get; } = new(
        "aegis-128l",
        CipherFamily.Authenticated,
        [128],
        new CipherProvider(ProviderNames.Tuned, key => new TunedAegisEngine<Aegis128LState>(key))
        {
            UnavailableReason = AesInstructions.UnavailableReason,
        })
    {
        Title = "AEGIS-128L",
        IvSize = 16,
        TagSize = TunedAegisEngine<Aegis128LState>.LongTagSize,
        UsesKeystream = false,
        Standing = new(StandingLevel.Recommended, "It hides data and detects changes, but our code for it is unaudited."),
        IsOptional = true,
    };
}
