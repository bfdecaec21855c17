namespace CipherBench.Verification;

/// <summary>A published input and output, in hex. An authenticated ciphertext ends with its tag.</summary>
/// <remarks>There is no padding, except in CBC with an HMAC, which always has it.</remarks>
internal sealed record KnownAnswer(
    string Algorithm, int KeyBits, string Source, string Key, string Iv, string Plaintext, string Ciphertext)
{
    public string AssociatedData { get; init; } = "";

    /// <summary>Gets whether the ciphertext is a forgery, so that the right answer is to refuse it.</summary>
    public bool IsForged { get; init; }

    /// <summary>Tells whether a provider gives this answer, both ways where encryption isn't random.</summary>
    public bool IsGivenBy(CipherAlgorithm algorithm, CipherProvider provider)
    {
        using CryptoService service = algorithm.CreateService(Convert.FromHexString(Key), new CryptoOptions
        {
            Provider = provider.Name,
            DangerousFixedIv = Convert.FromHexString(Iv),
            DangerousPadding = algorithm.IsPadded ? CbcPadding.None : default,
            AssociatedData = Convert.FromHexString(AssociatedData),
        });
        (byte[] plaintext, byte[] ciphertext) = (Convert.FromHexString(Plaintext), Convert.FromHexString(Ciphertext));
        if (!service.TryDecrypt(ciphertext, out byte[]? opened))
        {
            return IsForged;
        }

        return !IsForged && opened.SequenceEqual(plaintext)
            && (algorithm.IsAsymmetric || service.Encrypt(plaintext).SequenceEqual(ciphertext));
    }
}
