using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Study.Model;

/// <summary>How many of a claim's comparisons must hold.</summary>
internal enum Quorum
{
    All,
    Most,
}

/// <summary>What a check is judged separately for. Over whatever isn't listed, the cases are averaged.</summary>
internal enum Dimension
{
    Input,
    Group,
    Direction,
    Algorithm,
}

/// <summary>A published claim as data, and the conditions that might explain it if it fails.</summary>
internal sealed record Claim(string Id, string Text, IReadOnlyList<Expectation> Expectations)
{
    public string? Note { get; init; }

    /// <summary>Gets where the paper's own figures say otherwise.</summary>
    public string? ContradictedBy { get; init; }

    public Quorum HoldsIn { get; init; }

    public IReadOnlyList<Cause> Causes { get; init; } = [];
}

/// <summary>
/// One side's figure over the other's lies between two bounds. Rankings, ratios and equalities all come down to these.
/// </summary>
/// <param name="Measure">The figure.</param>
/// <param name="Where">What both sides share.</param>
/// <param name="Of">The numerator.</param>
/// <param name="To">The denominator, or null where the figure is a ratio already.</param>
/// <param name="Least">The lower bound.</param>
/// <param name="Most">The upper bound, if there is one.</param>
/// <param name="Each">What it is judged separately for.</param>
internal sealed record Expectation(
    Measure Measure, Selection Where, Selection Of, Selection? To, double Least, double? Most, IReadOnlyList<Dimension> Each)
{
    /// <summary>
    /// Gets whether the sides choose their own inputs. Otherwise they are compared on the inputs that they share.
    /// </summary>
    public bool ComparesInputs => To is not null && Of.Over(To) is not { Groups: null, MinSize: null, MaxSize: null };
}

/// <summary>A change of conditions to try.</summary>
/// <param name="Name">Its name in reports.</param>
/// <param name="Changes">One change, or several to make together.</param>
/// <param name="Size">The input nearest to this size is used.</param>
internal sealed record Cause(string Name, IReadOnlyList<Change> Changes, long Size)
{
    /// <summary>Gets whether it is tried only where no single change brings the claim back.</summary>
    public bool IsCombination => Changes.Count > 1;
}
