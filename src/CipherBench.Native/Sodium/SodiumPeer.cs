using System.Runtime.InteropServices;

namespace CipherBench.Native;

/// <summary>libsodium, which has no block cipher, and only the largest key size of the others.</summary>
internal sealed class SodiumPeer() : PeerLibrary(SodiumApi.Library, Files)
{
    protected override IEnumerable<Offer> Offers =>
    [
        new("salsa20", key => new SodiumStreamEngine(SodiumApi.Salsa20, key), [256]),
        new("chacha20", key => new SodiumStreamEngine(ChaCha20, key)),
        new("chacha20-original", key => new SodiumStreamEngine(SodiumApi.ChaCha20Original, key), [256]),
        new("aes-gcm", SodiumAuthenticatedEngine.ForAesGcm, [256], FindAesObstacle),
        new("chacha20-poly1305", SodiumAuthenticatedEngine.ForChaCha20Poly1305),
        new("xchacha20-poly1305", SodiumAuthenticatedEngine.ForXChaCha20Poly1305),
        new("aegis-128l", SodiumAuthenticatedEngine.ForAegis128L, FindObstacle: FindAegisObstacle),
        new("aegis-256", SodiumAuthenticatedEngine.ForAegis256, FindObstacle: FindAegisObstacle),
    ];

    private static LibraryFiles Files => new(
        ["libsodium.so.26", "libsodium.so.23"], ["libsodium.dylib"], ["libsodium.dll", "libsodium-26.dll", "libsodium-23.dll"],
        DebianPackage: "libsodium23", BrewPackage: "libsodium");

    // Until it is initialised, libsodium runs its slow reference code.
    protected override string? Start() =>
        SodiumApi.Initialise() < 0 ? null : $"libsodium {Marshal.PtrToStringUTF8(SodiumApi.VersionText())}";

    private static string? FindAesObstacle() => SodiumApi.HasAesGcm() == 1 && !NativePeers.HardwareAesIsOff
        ? null
        : "libsodium has no AES-GCM without AES instructions. Choose another provider.";

    private string? FindAegisObstacle()
    {
        if (!NativeLibrary.TryGetExport(Handle, "crypto_aead_aegis128l_encrypt", out _))
        {
            return $"{Version} has no AEGIS. Install libsodium 1.0.19 or later.";
        }

        return NativePeers.HardwareAesIsOff ? "libsodium's AEGIS can't be kept from using AES instructions." : null;
    }

    private static int ChaCha20(
        Span<byte> output, ReadOnlySpan<byte> input, long length, ReadOnlySpan<byte> nonce, ulong block,
        ReadOnlySpan<byte> key) =>
        SodiumApi.ChaCha20(output, input, length, nonce, checked((uint)block), key);
}
