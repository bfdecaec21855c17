using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Judging;

/// <summary>An expectation in one of its contexts, with the cases on each side.</summary>
/// <param name="Expectation">What is expected.</param>
/// <param name="Context">Words the context, as in "random-1MB, encrypt". May be empty.</param>
/// <param name="Of">The numerator's cases.</param>
/// <param name="To">The denominator's cases, or null where the expectation has no such side.</param>
internal sealed record Pairing(
    Expectation Expectation, string Context, IReadOnlyList<BenchmarkCase> Of, IReadOnlyList<BenchmarkCase>? To)
{
    public IEnumerable<BenchmarkCase> Cases => Of.Concat(To ?? []);

    public string Label =>
        (Expectation.To is { } to ? $"{Expectation.Of.Describe()} ÷ {to.Describe()}" : Expectation.Of.Describe())
        + (Context.Length == 0 ? "" : $", {Context}");

    /// <summary>Lists a claim's comparisons, over all of the scope's inputs or at just one.</summary>
    public static IEnumerable<Pairing> For(Claim claim, StudyScope scope, BenchmarkInput? only = null) =>
        claim.Expectations.SelectMany(expectation => Expand(expectation, scope, only));

    public Pairing Changed(Func<BenchmarkCase, BenchmarkCase> change) =>
        this with { Of = [.. Of.Select(change)], To = To is null ? null : [.. To.Select(change)] };

    private static IEnumerable<Pairing> Expand(Expectation expectation, StudyScope scope, BenchmarkInput? only)
    {
        ILookup<string, GroupedCase> Side(Selection side) => scope.Resolve(expectation.Measure, side.Over(expectation.Where))
            .Where(found => only is null || found.Case.Input == only)
            .ToLookup(found => ContextOf(expectation, found));
        BenchmarkCase[] Run(IEnumerable<GroupedCase> side) =>
            [.. side.Where(found => !found.IsOverLimit).Select(found => found.Case).Distinct()];

        // A size limit takes single inputs out of a claim on purpose. A wider context that it empties stays, as a gap.
        bool isPerInput = only is not null || expectation.Each.Contains(Dimension.Input);
        ILookup<string, GroupedCase>? denominators = expectation.To is null ? null : Side(expectation.To);
        return Side(expectation.Of)
            .Where(context => denominators?.Contains(context.Key) ?? true)
            .Select(context => new Pairing(
                expectation, context.Key, Run(context), denominators is null ? null : Run(denominators[context.Key])))
            .Where(pairing => !isPerInput || pairing is { Of.Count: > 0, To: null or { Count: > 0 } });
    }

    // What the sides themselves name is what is being compared, so it can't also be a context.
    private static string ContextOf(Expectation expectation, GroupedCase found)
    {
        Selection named = expectation.Of.Over(expectation.To ?? new());
        IEnumerable<string?> parts = expectation.Each.Order().Distinct().Select(dimension => dimension switch
        {
            _ when expectation.Measure == Measure.BruteForce => null,
            Dimension.Input when !expectation.ComparesInputs => found.Case.Input.Name,
            Dimension.Group when named.Groups is null => found.Group,
            Dimension.Direction when named.Direction is null => Names.Of(found.Case.Direction),
            Dimension.Algorithm when named.Cipher is null => found.Case.Cipher.Title,
            _ => null,
        });
        return string.Join(", ", parts.OfType<string>());
    }
}
