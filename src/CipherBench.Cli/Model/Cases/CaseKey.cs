namespace CipherBench.Cli.Model.Cases;

/// <summary>What a case is known by: in its plan, in the journal, in results and from one run to another.</summary>
internal sealed record CaseKey(
    string Algorithm, int KeyBits, string Provider, Direction Direction, string Input, Conditions Conditions)
{
    /// <summary>Gets whether it runs on the older build of a plug-in, whose results are saved as a run of their own.</summary>
    public bool IsBaseline { get; init; }

    public override string ToString() =>
        $"{(IsBaseline ? "old " : "")}{Algorithm} {KeyBits} {Provider} {Direction} ({Conditions.Describe()}) {Input}";
}
