namespace CipherBench.Cli.Model.Cases;

/// <summary>One thing to time.</summary>
internal sealed record BenchmarkCase(
    CipherChoice Cipher, string Provider, Direction Direction, BenchmarkInput Input, Conditions Conditions)
{
    /// <summary>Gets whether it runs on the older build of a plug-in.</summary>
    public bool IsBaseline { get; init; }

    /// <summary>Gets its name in a journal, which is unique within a run.</summary>
    public string Id =>
        $"{(IsBaseline ? "old " : "")}{Cipher.Name} {Provider} {Direction} ({Conditions.Describe()}) {Input.Name}";

    public IoStyle Io => Conditions.Get(Condition.Io);

    public bool IsCold => Conditions.Get(Condition.Start) == StartMode.Cold;

    public bool SetsKey => Input == BenchmarkInput.KeySetup;

    /// <summary>Gives the case that times setting a key for the same cipher and provider.</summary>
    public BenchmarkCase ToKeySetup() =>
        this with { Direction = Direction.Encrypt, Input = BenchmarkInput.KeySetup, Conditions = Conditions.OfKeySetup };
}
