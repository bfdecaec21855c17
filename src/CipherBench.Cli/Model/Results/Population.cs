namespace CipherBench.Cli.Model.Results;

/// <summary>All the files that a sample was drawn from.</summary>
internal sealed record Population(int Files, long Bytes);
