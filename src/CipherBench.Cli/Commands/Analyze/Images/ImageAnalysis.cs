using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>Encrypts an image with each cipher, and with AES in ECB for contrast.</summary>
internal static class ImageAnalysis
{
    /// <summary>RSA would take minutes to decrypt more.</summary>
    public const long LargestForRsa = ByteSize.MB;

    // A cipher at work holds two copies of the pixels, so big images get fewer threads.
    private const long MemoryForCopies = ByteSize.GB;

    /// <summary>Refuses an image that one of the ciphers can't take, before any work is done.</summary>
    public static void CheckSize(Picture picture, IEnumerable<Subject> subjects)
    {
        foreach (Subject subject in subjects)
        {
            long limit = Math.Min(subject.Algorithm.MaxPlaintextLength, subject.IsRsa ? LargestForRsa : long.MaxValue);
            if (subject.WholeBlocks(picture.Length) > limit)
            {
                throw new InputException(
                    $"{subject.Cipher.Title} takes at most {ByteSize.Format(limit)} of pixels here, and this image has "
                    + $"{ByteSize.Format(picture.Length)}. Use a smaller image, or leave that cipher out.");
            }
        }
    }

    public static ImageResults Run(
        Picture picture,
        string name,
        IReadOnlyList<Subject> subjects,
        int seed,
        ReportProgress? progress,
        CancellationToken cancellation)
    {
        var contrast = CipherChoice.Default(AesCryptoService.Definition.InMode(BlockMode.DangerousEcb));
        Subject[] all =
            subjects.Any(subject => subject.Cipher == contrast) ? [.. subjects] : [.. subjects, Subject.Default(contrast)];
        var experiment = new ImageExperiment(picture);
        var rows = new CipherImage[all.Length];
        int passes = 0;

        void RunCipher(int index) => rows[index] = experiment.Run(all[index], Draws.For(seed, all[index].Cipher.Name), () =>
        {
            cancellation.ThrowIfCancellationRequested();
            double started = Interlocked.Increment(ref passes) - 1;
            progress?.Invoke($"Encrypting with {all[index].Cipher.Title}", started / (all.Length * ImageExperiment.Passes));
        });

        int threads = (int)Math.Clamp(MemoryForCopies / (2L * picture.Length), 1, AllCores.Count);
        AllCores.For(all.Length, RunCipher, cancellation, threads);
        return new ImageResults
        {
            Name = name,
            Width = picture.Width,
            Height = picture.Height,
            Seed = seed,
            Channels = ChannelFigures.Of(picture),
            Thumbnail = picture.Thumbnail(opaque: false),
            Neighbours = Neighbours.Of(picture),
            Ciphers = rows,
        };
    }
}
