using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Analyze.Statistics;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>An image, and what each cipher made of it. Thumbnails are PNG files.</summary>
internal sealed record ImageResults() : AnalysisResults(AnalysisKind.Image)
{
    public required string Name { get; init; }

    public required int Width { get; init; }

    public required int Height { get; init; }

    public required int Seed { get; init; }

    public required IReadOnlyList<ChannelFigures> Channels { get; init; }

    public required byte[] Thumbnail { get; init; }

    public Neighbours? Neighbours { get; init; }

    public required IReadOnlyList<CipherImage> Ciphers { get; init; }

    public override bool IsWellFormed() =>
        Channels.Count is >= 1 and <= 4
        && Ciphers.Count > 0
        && Ciphers.All(row => row.Channels.Count == Channels.Count
            && new[] { row.FreshIv, row.FixedIv, row.KeyFlip }.All(list => list is null || list.Count == Channels.Count))
        && Channels.Concat(Ciphers.SelectMany(row => row.Channels)).All(channel => channel.IsWellFormed());

    public override IEnumerable<string> Faults() =>
        Ciphers
            .Where(row => !row.RoundTrips)
            .Select(row => $"{row.Cipher.Title} didn't decrypt its own ciphertext to the image.");
}

/// <summary>One cipher's encryption of the image. Each list has an entry for each channel.</summary>
internal sealed record CipherImage
{
    public required CipherLabel Cipher { get; init; }

    public Verdict Verdict => RoundTrips ? Check.Overall(JudgedChecks()) : Verdict.Fail;

    /// <summary>Gets whether decrypting gave back every byte.</summary>
    public required bool RoundTrips { get; init; }

    public required IReadOnlyList<ChannelFigures> Channels { get; init; }

    /// <summary>
    /// Gets the effect of changing one pixel, with a new IV for the second encryption if the cipher takes one.
    /// </summary>
    public required IReadOnlyList<Difference> FreshIv { get; init; }

    /// <summary>
    /// Gets the effect of changing that pixel under the same IV; null for RSA, whose randomness can't be held still.
    /// </summary>
    public required IReadOnlyList<Difference>? FixedIv { get; init; }

    /// <summary>Gets the effect of flipping one key bit under the same IV; null for RSA.</summary>
    public required IReadOnlyList<Difference>? KeyFlip { get; init; }

    public required byte[] Encrypted { get; init; }

    public Neighbours? Neighbours { get; init; }

    /// <summary>Gets what a wrong decryption gave. A right one is the original, so it isn't stored again.</summary>
    public required byte[]? WronglyDecrypted { get; init; }

    /// <summary>
    /// Gives the tests behind the verdict. The fixed IV isn't among them: no sound cipher here is meant to pass it.
    /// </summary>
    public IEnumerable<Check> JudgedChecks() =>
        [.. Channels.SelectMany(channel => channel.Checks()), .. FreshIv.Concat(KeyFlip ?? []).SelectMany(pair => pair.Checks())];
}
