using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace CipherBench.Native;

/// <summary>The parts of libsodium that the peer calls. Zero is success.</summary>
internal static partial class SodiumApi
{
    public const string Library = "libsodium";

    public static void Check(int result)
    {
        if (result != 0)
        {
            throw new CryptographicException("A call to libsodium failed.");
        }
    }

    [LibraryImport(Library, EntryPoint = "sodium_init")]
    public static partial int Initialise();

    [LibraryImport(Library, EntryPoint = "sodium_version_string")]
    public static partial nint VersionText();

    [LibraryImport(Library, EntryPoint = "crypto_stream_salsa20_xor_ic")]
    public static partial int Salsa20(
        Span<byte> output, ReadOnlySpan<byte> input, long length, ReadOnlySpan<byte> nonce, ulong block, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_stream_chacha20_xor_ic")]
    public static partial int ChaCha20Original(
        Span<byte> output, ReadOnlySpan<byte> input, long length, ReadOnlySpan<byte> nonce, ulong block, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_stream_chacha20_ietf_xor_ic")]
    public static partial int ChaCha20(
        Span<byte> output, ReadOnlySpan<byte> input, long length, ReadOnlySpan<byte> nonce, uint block, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_chacha20poly1305_ietf_encrypt")]
    public static partial int SealChaCha20Poly1305(
        Span<byte> output, nint written, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, nint unused, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_chacha20poly1305_ietf_decrypt")]
    public static partial int OpenChaCha20Poly1305(
        Span<byte> output, nint written, nint unused, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_xchacha20poly1305_ietf_encrypt")]
    public static partial int SealXChaCha20Poly1305(
        Span<byte> output, nint written, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, nint unused, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_xchacha20poly1305_ietf_decrypt")]
    public static partial int OpenXChaCha20Poly1305(
        Span<byte> output, nint written, nint unused, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_aegis128l_encrypt")]
    public static partial int SealAegis128L(
        Span<byte> output, nint written, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, nint unused, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_aegis128l_decrypt")]
    public static partial int OpenAegis128L(
        Span<byte> output, nint written, nint unused, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_aegis256_encrypt")]
    public static partial int SealAegis256(
        Span<byte> output, nint written, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, nint unused, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_aegis256_decrypt")]
    public static partial int OpenAegis256(
        Span<byte> output, nint written, nint unused, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_aes256gcm_is_available")]
    public static partial int HasAesGcm();

    [LibraryImport(Library, EntryPoint = "crypto_aead_aes256gcm_statebytes")]
    public static partial nint AesGcmStateSize();

    [LibraryImport(Library, EntryPoint = "crypto_aead_aes256gcm_beforenm")]
    public static partial int ExpandAesGcmKey(Span<byte> state, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_aes256gcm_encrypt_afternm")]
    public static partial int SealAesGcm(
        Span<byte> output, nint written, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, nint unused, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_aes256gcm_decrypt_afternm")]
    public static partial int OpenAesGcm(
        Span<byte> output, nint written, nint unused, ReadOnlySpan<byte> input, long length,
        ReadOnlySpan<byte> data, long dataLength, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key);
}
