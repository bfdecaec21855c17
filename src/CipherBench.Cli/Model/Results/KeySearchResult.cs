using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Model.Results;

/// <summary>What one exhaustive search measured.</summary>
internal sealed record KeySearchResult
{
    private const double SecondsPerYear = 365.25 * 24 * 60 * 60;

    /// <summary>Gets the size of the whole key, without parity bits.</summary>
    public required int KeyBits { get; init; }

    public required int UnknownBits { get; init; }

    public required int Threads { get; init; }

    public required long KeysTried { get; init; }

    /// <summary>Gets how many candidates gave the known ciphertext. More than one means that some key bits do nothing.</summary>
    public required long KeysThatFit { get; init; }

    /// <summary>Gets the planted key in hex.</summary>
    public required string PlantedKey { get; init; }

    /// <summary>Gets the key that the search found, in hex; null if the cipher didn't repeat its own output.</summary>
    public required string? FoundKey { get; init; }

    public required double Seconds { get; init; }

    public required Estimate KeysPerSecond { get; init; }

    /// <summary>Projects the years to try every key, as a power of ten: the years themselves can overflow a double.</summary>
    /// <param name="machines">How many machines like this one share the work.</param>
    public Estimate ProjectLog10Years(double machines = 1)
    {
        double work = (KeyBits * Math.Log10(2)) - Math.Log10(machines) - Math.Log10(SecondsPerYear);
        return new Estimate(
            work - Math.Log10(KeysPerSecond.Value), work - Math.Log10(KeysPerSecond.High), work - Math.Log10(KeysPerSecond.Low));
    }
}
