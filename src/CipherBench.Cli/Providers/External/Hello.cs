namespace CipherBench.Cli.Providers.External;

/// <summary>What an external worker says of itself.</summary>
internal sealed record Hello(int Protocol, string Provider, OfferedCipher[] Ciphers)
{
    public string? Version { get; init; }

    public string[] Io { get; init; } = ["file", "memory"];

    public string[] Encodings { get; init; } = ["binary"];

    /// <summary>Gets how long its runtime needs to reach full speed.</summary>
    public double WarmUpSeconds { get; init; }
}

/// <summary>One of a worker's ciphers. An algorithm that the catalogue has needs only its name.</summary>
internal sealed record OfferedCipher(string Name)
{
    public string? Family { get; init; }

    public int[]? KeyBits { get; init; }

    public int? BlockBytes { get; init; }

    public int? IvBytes { get; init; }

    /// <summary>Gets the modes of a block cipher that the worker runs itself.</summary>
    public string[] Modes { get; init; } = [BlockMode.Cbc.Name];
}
