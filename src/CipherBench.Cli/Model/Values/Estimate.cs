namespace CipherBench.Cli.Model.Values;

/// <summary>A figure with its 95% interval.</summary>
internal readonly record struct Estimate(double Value, double Low, double High);
