using CipherBench.Verification;
using static CipherBench.Testing.TestData;

namespace CipherBench.Testing;

// The provider against something outside it: published answers, and the algorithm's other providers.
public abstract partial class CipherChecks
{
    /// <summary>Runs the published values that come with the library, in both directions.</summary>
    [Fact]
    public void It_gives_the_built_in_known_answers()
    {
        if (Namesake.Of(Algorithm)?.FindMismatch() is { } mismatch)
        {
            Assert.Fail(mismatch);
        }

        KnownAnswer[] AnswersFor(CipherAlgorithm layer) =>
            [.. KnownAnswers.For(layer).Where(answer => _cipher.Provider.Supports(answer.KeyBits))];

        // The MAC is the library's, so the answers of the cipher under it say as much about the provider.
        CipherAlgorithm[] layers = Algorithm.Hmac is null ? [Algorithm] : [.. Algorithm.Layers];
        AppliesIf(
            layers.SelectMany(AnswersFor).Any(),
            $"The library has no known answers for {Algorithm}. Name your own in VectorFiles.");
        foreach (CipherAlgorithm layer in layers)
        {
            AssertGives(layer, AnswersFor(layer));
        }
    }

    /// <summary>Runs every case in <see cref="VectorFiles"/> that the provider can. A file with no such case fails.</summary>
    [Fact]
    public void It_gives_the_answers_in_your_vector_files()
    {
        AppliesIf(VectorFiles.Any(), "Override VectorFiles to check known answers of your own.");
        foreach (string path in VectorFiles)
        {
            var file = ResponseFile.Parse(path, File.ReadAllText(Path.Combine(AppContext.BaseDirectory, path)), Algorithm);
            KnownAnswer[] answers = [.. file.Answers.Where(answer => _cipher.Provider.Supports(answer.KeyBits))];
            Assert.True(answers.Length > 0, $"{_cipher.Provider} has none of the key sizes in '{path}'.");
            AssertGives(Algorithm, answers);
            TestContext.Current.TestOutputHelper?.WriteLine(
                string.Join(' ', [$"Passed {answers.Length} cases of '{path}'.", .. file.Omissions]));
        }
    }

    /// <summary>Exchanges messages both ways with each other provider, on random keys, lengths and alignments.</summary>
    [Fact]
    public void It_agrees_with_the_other_providers()
    {
        TestedCipher[] others = _cipher.Others();
        AppliesIf(others.Length > 0, $"{Algorithm} has no other provider on this machine.");
        var random = new Random(2026);
        for (int trial = 0; trial < (_cipher.IsRsa ? others.Length : 60); trial++)
        {
            // Each provider's first turn is long enough for a counter to carry, and for the widest batches.
            TestedCipher other = others[trial % others.Length];
            int length = _cipher.IsRsa ? 500 : trial < others.Length ? random.Next(20_000, 40_000) : random.Next(2500);
            int[] sizes = [.. _cipher.KeySizes.Where(other.Provider.Supports)];
            (int bits, int seed, int skew) = (sizes[random.Next(sizes.Length)], random.Next(1_000_000), random.Next(64));
            byte[] key = _cipher.IsRsa ? _cipher.Key : _cipher.KeyOf(bits, seed), iv = Bytes(Algorithm.IvSize, seed);
            byte[] data = Bytes(Algorithm.IsAuthenticated ? skew : 0, seed);
            byte[] skewed = [.. new byte[skew], .. Plaintext(length, seed)];
            using CryptoService ours = _cipher.Create(key, iv, data: data), theirs = other.Create(key, iv, data: data);
            ReadOnlySpan<byte> plaintext = skewed.AsSpan(skew);

            string trialName = $"{plaintext.Length} bytes under a {ours.KeyBits}-bit key, beside {other.Provider},";
            byte[] message = theirs.Encrypt(plaintext), own = ours.Encrypt(plaintext);
            AssertSame(_cipher.IsRsa ? plaintext : message, _cipher.IsRsa ? theirs.Decrypt(own) : own, $"Encrypting {trialName}");
            AssertSame(plaintext, ours.Decrypt(message), $"Decrypting {trialName}");
        }
    }

    private void AssertGives(CipherAlgorithm algorithm, KnownAnswer[] answers) => Assert.All(answers, answer => Assert.True(
        answer.IsGivenBy(algorithm, _cipher.Provider), $"The {answer.KeyBits}-bit answer from {answer.Source} came out wrong."));
}
