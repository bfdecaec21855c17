using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Avalanche;

/// <summary>Flips every bit of the key and of the plaintext in turn, with the IV held still, and compares ciphertexts.</summary>
/// <remarks>
/// A message is one block in a mode that pads, which makes it the bare block cipher, and 16 bytes under a keystream. With
/// cipher feedback it is one byte, the most that is sure to come before any is fed back. Tags are left out.
/// </remarks>
internal static class AvalancheAnalysis
{
    public const int DefaultTrials = 500;

    /// <summary>With fewer trials, even a cell that never changes could be put down to chance.</summary>
    public const int FewestTrials = 50;
    public const int MostTrials = 100_000;

    private const int KeystreamBytes = 16;

    public static AvalancheResults Run(
        IReadOnlyList<Subject> subjects, int trials, int seed, ReportProgress? progress, CancellationToken cancellation)
    {
        CipherAvalanche Analyze(Subject subject, int index)
        {
            void Report(double done) =>
                progress?.Invoke($"Flipping bits in {subject.Cipher.Title}", (index + done) / subjects.Count);

            return subject.IsRsa ? new(CipherLabel.Of(subject), null, null) : Flip(subject, trials, seed, Report, cancellation);
        }

        return new AvalancheResults { Seed = seed, Trials = trials, Ciphers = [.. subjects.Select(Analyze)] };
    }

    private static CipherAvalanche Flip(
        Subject subject, int trials, int seed, Action<double> progress, CancellationToken cancellation)
    {
        CipherAlgorithm algorithm = subject.Algorithm;
        bool usesKeystream = !algorithm.IsPadded;
        int length = algorithm.IsPadded ? algorithm.BlockSize : algorithm.UsesKeystream ? KeystreamBytes : 1;
        var keyFlips = new FlipTally(subject.Cipher.KeyBits, length, trials);
        var plaintextFlips = new FlipTally(length * 8, length, trials);

        void RunTrial(int trial)
        {
            Random random = Draws.For(seed, $"{subject.Cipher.Name} {trial}");
            (byte[] key, byte[] plaintext) = (subject.DrawKey(random), random.NextBytes(length));
            CryptoOptions options = subject.Bare(subject.DrawIv(random));
            using CryptoService service = subject.Algorithm.CreateService(key, options);
            byte[] ciphertext = service.Encrypt(plaintext);

            keyFlips.Add(trial, ciphertext, bit =>
            {
                using CryptoService other = subject.Algorithm.CreateService(subject.WithKeyBitFlipped(key, bit), options);
                return other.Encrypt(plaintext);
            });
            plaintextFlips.Add(trial, ciphertext, bit =>
            {
                byte[] flipped = [.. plaintext];
                flipped[bit >> 3] ^= (byte)(0x80 >> (bit & 7));
                return service.Encrypt(flipped);
            });
            progress((trial + 1.0) / trials);
        }

        AllCores.For(trials, RunTrial, cancellation);
        return new CipherAvalanche(
            CipherLabel.Of(subject), keyFlips.Summarize(usesKeystream: false), plaintextFlips.Summarize(usesKeystream));
    }
}
