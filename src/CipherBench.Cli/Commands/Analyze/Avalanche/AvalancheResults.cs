using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Analyze.Statistics;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Analyze.Avalanche;

/// <summary>How far one flipped bit spreads through each cipher.</summary>
internal sealed record AvalancheResults() : AnalysisResults(AnalysisKind.Avalanche)
{
    public required int Seed { get; init; }

    /// <summary>Gets how many random keys and plaintexts each input bit was flipped in.</summary>
    public required int Trials { get; init; }

    public required IReadOnlyList<CipherAvalanche> Ciphers { get; init; }

    public override bool IsWellFormed() => Ciphers.Count > 0 && Ciphers
        .SelectMany(row => new[] { row.Key, row.Plaintext })
        .All(flips => flips is null || flips.IsWellFormed());
}

/// <summary>One cipher's figures. Both are null for RSA, which is random even when nothing is flipped.</summary>
internal sealed record CipherAvalanche(CipherLabel Cipher, FlipEffect? Key, FlipEffect? Plaintext);

/// <summary>What flipping each bit of one input does to the ciphertext.</summary>
internal sealed record FlipEffect
{
    public required int InputBits { get; init; }

    public required int OutputBits { get; init; }

    /// <summary>Gets the percentage of output bits that a flip changes.</summary>
    public required Estimate ChangedPercent { get; init; }

    /// <summary>Gets that percentage judged against 50.</summary>
    public required Check Mean { get; init; }

    /// <summary>Gets the strict avalanche test: the largest distance of any cell of the matrix from 50%, in points.</summary>
    public required Check WorstCell { get; init; }

    /// <summary>
    /// Gets whether this is a keystream cipher's plaintext, in which each flip changed its own bit and no other.
    /// </summary>
    public required bool OneBitByDesign { get; init; }

    /// <summary>Gets the verdict, or null where avalanche isn't the design's aim.</summary>
    public Verdict? Verdict => OneBitByDesign ? null : Check.Overall([Mean, WorstCell]);

    /// <summary>Gets how often each output bit changed, in whole percent: one byte a cell, one row an input bit.</summary>
    public required byte[] Matrix { get; init; }

    public bool IsWellFormed() => InputBits > 0 && OutputBits > 0 && Matrix.Length == (long)InputBits * OutputBits;
}
