using CipherBench.Providers.Tuned.HardwareAes;

namespace CipherBench;

/// <summary>AEGIS-256 (draft-irtf-cfrg-aegis-aead) with a 32-byte nonce and a 32-byte tag, as in libsodium.</summary>
/// <remarks>
/// Its only provider is the unaudited <see cref="ProviderNames.Tuned"/>, which needs the processor's AES instructions.
/// It detects any change. A message is held in memory and has at most 1 GB.
/// </remarks>
/// <param name="key">32 bytes.</param>
/// <param name="options">The options, or null for the defaults.</param>
public sealed class Aegis256CryptoService(ReadOnlySpan<byte> key, CryptoOptions? options = null)
    : CryptoService(Definition, key, options)
{
    /// <summary>Gets the algorithm's sizes, standing and providers. It also generates keys.</summary>
    public static CipherAlgorithm Definition { get; } = new(
        "aegis-256",
        CipherFamily.Authenticated,
        [256],
        new CipherProvider(ProviderNames.Tuned, key => new TunedAegisEngine<Aegis256State>(key))
        {
            UnavailableReason = AesInstructions.UnavailableReason,
        })
    {
        Title = "AEGIS-256",
        IvSize = 32,
        TagSize = TunedAegisEngine<Aegis256State>.LongTagSize,
        UsesKeystream = false,
        Standing = new(StandingLevel.Recommended, "It hides data and detects changes, but our code for it is unaudited."),
        IsOptional = true,
    };
}
