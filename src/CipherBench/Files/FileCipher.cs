namespace CipherBench.Files;

/// <summary>The cipher that a <see cref="FileFormat"/> uses, and how it is run.</summary>
public sealed class FileCipher
{
    // A thread holds about 2 MB, and few disks keep up with more threads than this.
    private const int MostThreadsByDefault = 16;

    /// <summary>Gets the algorithm, or null for AES. A sealed file names its own, and must agree with one given here.</summary>
    public CipherAlgorithm? Algorithm { get; init; }

    /// <summary>Gets the key size in bits, or null to leave it to the format.</summary>
    public int? KeyBits { get; init; }

    /// <summary>Gets the provider's name, or null for the algorithm's default. It makes no difference to the file.</summary>
    public string? Provider { get; init; }

    /// <summary>Gets how many threads may do cipher work: by default one for each core, up to 16.</summary>
    /// <remarks>
    /// With more than one, <see cref="SealedFormat"/> writes the destination on another thread while it reads the source.
    /// </remarks>
    public int Threads { get; init; } = Math.Min(Environment.ProcessorCount, MostThreadsByDefault);

    internal CipherAlgorithm AlgorithmOrDefault => Algorithm ?? AesCryptoService.Definition;

    /// <summary>Checks the choices as a service would.</summary>
    internal void Check()
    {
        new MessageLayout().CheckedFor(this);
        AlgorithmOrDefault.GetKeyLength(KeyBits ?? AlgorithmOrDefault.DefaultKeyBits);
    }
}
