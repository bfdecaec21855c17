using System.Security.Cryptography;
using static System.FormattableString;

namespace CipherBench.Files;

/// <summary>Says why data that doesn't record how it was made failed to decrypt. It looks only at the ciphertext.</summary>
internal static class LikelyCauses
{
    // The smallest block of a real cipher. Any two blocks in a sample are equal by chance once in 10^14 times.
    private const int SmallBlock = 8;

    /// <summary>Lists what the data shows, then the format's own suspects, then what any format could have wrong.</summary>
    public static CryptographicException Explain(
        CryptographicException failure, CryptoService service, SampledStream data, params IEnumerable<string?> suspects)
    {
        CipherAlgorithm algorithm = service.Algorithm;
        string? length = FromLength(service, data);
        IEnumerable<string> causes = new[] { FromText(data.Start), length, FromRepeats(algorithm, data.Start) }
            .Concat(suspects).Append(FromCipher(algorithm)).Append("a damaged file").OfType<string>();
        string key = algorithm.KeyBits.Count > 1 ? Invariant($" with a {service.KeyBits}-bit key") : "";
        string mode = algorithm.Mode == BlockMode.Cbc ? " in CBC" : "";
        string list = string.Join("; ", causes.Select((cause, index) => Invariant($"({index + 1}) {cause}")));

        // The other failures, such as a message over the size limit, have said something that the list doesn't.
        string detail = length is not null || failure.Message == Errors.DoesNotDecrypt().Message ? "" : $" {failure.Message}";
        return new CryptographicException(
            $"The data doesn't decrypt as {algorithm.Title}{mode}{key}.{detail} The likely causes, in order: {list}.", failure);
    }

    private static string? FromText(byte[] start) =>
        TextSample.Describe(start) is { } text ? $"the data looks like {text}, which must be decoded first" : null;

    private static string? FromLength(CryptoService service, SampledStream data) => (data.KnownLength, service.Algorithm) switch
    {
        (0, _) => "the data is empty",
        ({ } length, { IsAsymmetric: true }) when length % (service.KeyBits / 8) != 0 =>
            Invariant($"its {length} bytes aren't whole blocks of {service.KeyBits / 8}, so it is for a key of another size, ")
            + "or only a part of it is RSA",
        ({ } length, { IsPadded: true, BlockSize: var block }) when length % block != 0 =>
            Invariant($"its {length} bytes aren't whole blocks of {block}, ") + (length % SmallBlock == 0
                ? "but fit the 8-byte blocks of 3DES, Blowfish and DES, or a header or salt that is 8 bytes longer"
                : "so it may be in CTR, CFB, OFB or GCM, or have a header or a MAC"),
        _ => null,
    };

    private static string? FromRepeats(CipherAlgorithm algorithm, byte[] start)
    {
        long[] blocks = [.. start.Chunk(SmallBlock).Where(block => block.Length == SmallBlock).Select(ToNumber)];
        return algorithm.Mode != BlockMode.DangerousEcb && blocks.Distinct().Count() < blocks.Length
            ? "it has repeated blocks, so it is in ECB or isn't encrypted"
            : null;

        static long ToNumber(byte[] block) => BitConverter.ToInt64(block);
    }

    private static string FromCipher(CipherAlgorithm algorithm) => algorithm switch
    {
        { IsAsymmetric: true } => "another padding than OAEP, such as the PKCS #1 v1.5 that Java means by plain \"RSA\"",
        { Hmac: not null } =>
            "another cipher or hash, associated data, or an HMAC that isn't laid out as in RFC 7518 (its key first, "
            + "its tag cut to half)",
        { IsAuthenticated: true } => "another cipher, a nonce or tag of another length or in another place, or associated data",
        { IsPadded: true } => "another cipher, mode or padding (Java means ECB where it names no mode)",
        _ => "another cipher or mode",
    };
}
