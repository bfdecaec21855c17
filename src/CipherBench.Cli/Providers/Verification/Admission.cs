using System.Security.Cryptography;
using CipherBench.Verification;

namespace CipherBench.Cli.Providers.Verification;

/// <summary>
/// The short form of <c>verify</c> that a provider passes before it is timed. A round trip alone proves no algorithm.
/// </summary>
internal static class Admission
{
    /// <summary>Throws if the provider doesn't compute the algorithm that it claims.</summary>
    public static void Require(CipherAlgorithm algorithm, string providerName, byte[] key)
    {
        CipherProvider provider = algorithm.FindProvider(providerName)
            ?? throw new InvalidOperationException($"{algorithm.Title} has no {providerName} provider.");

        // Not every mode has answers of its own for every cipher.
        foreach (CipherAlgorithm form in new[] { algorithm, algorithm.BaseCipher }.Distinct())
        {
            if (KnownAnswers.For(form).FirstOrDefault(answer =>
                provider.Supports(answer.KeyBits) && !answer.IsGivenBy(form, provider)) is { } wrong)
            {
                throw NotIt(algorithm, $"the known answer from {wrong.Source} came out wrong");
            }
        }

        // Known answers are short, and leave a wide kernel untried.
        using CryptoService service = algorithm.CreateService(key, new() { Provider = providerName });
        byte[] plaintext =
            RandomNumberGenerator.GetBytes((int)Math.Min(algorithm.IsAsymmetric ? 200 : 9000, algorithm.MaxPlaintextLength));
        byte[] message = service.Encrypt(plaintext);
        if (provider != algorithm.DefaultProvider && algorithm.DefaultProvider is { UnavailableReason: null } usual
            && usual.Supports(service.KeyBits))
        {
            using CryptoService reference = algorithm.CreateService(key);
            if (!reference.TryDecrypt(message, out byte[]? back) || !back.AsSpan().SequenceEqual(plaintext))
            {
                throw NotIt(algorithm, $"{usual} can't read what it wrote");
            }
        }

        message[^1] ^= 1;
        if (algorithm.IsAuthenticated && service.TryDecrypt(message, out _))
        {
            throw NotIt(algorithm, "it accepted a message with a wrong tag");
        }
    }

    private static CryptographicException NotIt(CipherAlgorithm algorithm, string evidence) =>
        new($"It isn't {algorithm.Title}: {evidence}. See 'cipherbench verify'.");
}
