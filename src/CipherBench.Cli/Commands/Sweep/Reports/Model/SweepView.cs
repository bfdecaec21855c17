using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports.Model;

/// <summary>
/// Results arranged for reporting: the runs, who took part, and the scenarios within which they can be ranked.
/// </summary>
internal sealed class SweepView
{
    /// <summary>About the size of a token, a cookie or a database field.</summary>
    public const long ShortMessage = 200;

    private readonly Dictionary<(string, int, string), Contender> _contenders;

    public SweepView(IReadOnlyList<RunResults> results)
    {
        Runs = Run.Named(results);
        Contenders =
        [
            .. Cases.DistinctBy(Contender.KeyOf).GroupBy(example => example.Algorithm).SelectMany(ContendersOf)
                .OrderBy(one => one.Standing),
        ];
        _contenders = Contenders.ToDictionary(contender => Contender.KeyOf(contender.Example));
        Order = Contenders.Index().ToDictionary(entry => entry.Item, entry => entry.Index);

        var groups = Runs.SelectMany(run => run.Results.Cases
            .GroupBy(result => (result.Conditions, result.Content), (_, cases) => (Run: run, Cases: cases.ToArray()))).ToList();
        string[][] facets = [.. groups.Select(group => Facets(group.Run, group.Cases[0]))];

        // The short messages that a sweep adds by itself leave the other charts and tables the file names that scripts know.
        static bool IsMessage(CaseResult result) => result is { PlaintextBytes: ShortMessage, Content: not null };
        bool addsMessages = Cases.Where(IsMessage).All(result => result.Conditions.Get(Condition.Io) == IoStyle.Memory);
        bool IsAdded(int index) => addsMessages && groups[index].Cases.All(IsMessage);
        string[][] usual = [.. facets.Where((_, index) => !IsAdded(index))];
        Scenarios =
        [
            .. groups.Select((group, index) => new Scenario(this, Distinguish(facets[index], facets), group.Cases)
            {
                Qualifier = Distinguish(facets[index], IsAdded(index) ? facets : usual),
            }),
        ];
    }

    public IReadOnlyList<Run> Runs { get; }

    /// <summary>Gets everything that took part, best standing first.</summary>
    public IReadOnlyList<Contender> Contenders { get; }

    public IReadOnlyDictionary<Contender, int> Order { get; }

    public IReadOnlyList<Scenario> Scenarios { get; }

    public IEnumerable<CaseResult> Cases => Runs.SelectMany(run => run.Results.Cases);

    public Contender? ContenderOf(TimedResult result) => _contenders.GetValueOrDefault(Contender.KeyOf(result));

    /// <summary>Adds the machine's name to a caption if there are several.</summary>
    public string Qualify(string text, Run run) => Runs.Count > 1 ? $"{text} ({run.Name})" : text;

    private static IEnumerable<Contender> ContendersOf(IEnumerable<CaseResult> algorithm) => algorithm
        .GroupBy(example => (example.KeyBits, example.Mode))
        .SelectMany(cipher => cipher.Select(example => (Example: example, HasRivals: cipher.Skip(1).Any())))
        .Select((one, variant) => new Contender(one.Example, one.HasRivals, variant));

    private static string Distinguish(string[] own, string[][] among) =>
        string.Join(", ", own.Where((facet, at) => among.Any(other => other[at] != facet)));

    private static string[] Facets(Run run, CaseResult example) =>
    [
        run.Name,
        example.Content is { } content ? $"generated {Names.Of(content)}" : "your files",
        .. Condition.All.Select(example.Conditions.Label),
    ];
}
