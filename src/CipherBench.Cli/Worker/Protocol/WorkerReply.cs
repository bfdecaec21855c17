using CipherBench.Cli.Worker.Meters;

namespace CipherBench.Cli.Worker.Protocol;

/// <summary>What a worker answers: a failure, or whatever its step found.</summary>
internal sealed record WorkerReply
{
    public string? Failure { get; init; }

    /// <summary>Gets whether the failure is the scratch folder's, and so not the cipher's.</summary>
    public bool IsOutOfSpace { get; init; }

    public Projection? Projection { get; init; }

    public Slice? Slice { get; init; }

    /// <summary>Gets the length of a proof's ciphertext.</summary>
    public long? CiphertextBytes { get; init; }

    /// <summary>Gets the most memory that the worker has held, after a proof or a cold call.</summary>
    public long? PeakBytes { get; init; }
}
