namespace CipherBench;

/// <summary>Describes one key for a <see cref="KeyRing"/>, which checks it and keeps its own copy.</summary>
/// <param name="id">The number that the key's messages carry. It isn't secret, and must never go to another key.</param>
/// <param name="algorithm">An authenticated algorithm.</param>
/// <param name="key">A random key for that algorithm. You may wipe it once the ring exists.</param>
public sealed class RingKey(uint id, CipherAlgorithm algorithm, ReadOnlyMemory<byte> key)
{
    /// <summary>Gets the provider's name (see <see cref="ProviderNames"/>), or null for the algorithm's default.</summary>
    public string? Provider { get; init; }

    /// <summary>Gets whether the ring also opens what a plain <see cref="CryptoService"/> encrypted with this key.</summary>
    public bool OpensPlainMessages { get; init; }

    internal uint Id => id;

    internal CipherAlgorithm Algorithm { get; } = algorithm ?? throw new ArgumentNullException(nameof(algorithm));

    internal ReadOnlyMemory<byte> Key => key;
}
