using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner.KeySearching;

namespace CipherBench.Cli.Commands.Study.Reading;

/// <summary>Reads a claim, and boils its rankings, ratios and equalities down to expectations.</summary>
internal sealed class ClaimReader(SelectionReader selections)
{
    private const int MostExpectations = 500;
    private const double LargestFactor = 1e100;

    /// <summary>Tried when a claim names no causes of its own.</summary>
    private static readonly Cause[] UsualCauses =
    [
        ForAll("cold start", ByteSize.KB, Cold),
        ForAll("hardware AES off", ByteSize.MB, SoftwareAes),
        ForAll("Bouncy Castle for all", ByteSize.MB, BouncyCastle),
        ForAll("Base64 output", ByteSize.MB, Selection.Of(Condition.Encoding, TextEncoding.Base64)),
        ForAll("whole-file arrays", ByteSize.MB, Selection.Of(Condition.Io, IoStyle.Array)),
        ForAll("a cold start with software AES from Bouncy Castle", ByteSize.MB, Cold, SoftwareAes, BouncyCastle),
    ];

    private static Selection Cold => Selection.Of(Condition.Start, StartMode.Cold);

    private static Selection SoftwareAes => Selection.Of(Condition.HardwareAes, HardwareAes.Off);

    private static Selection BouncyCastle => new() { Provider = ProviderNames.BouncyCastle };

    /// <summary>A key search has no inputs to average over, so each side must be one cipher that can be searched.</summary>
    public static void RequireSearchable(StudyNode node, Measure measure, Selection side)
    {
        if (measure == Measure.BruteForce && (side.Cipher is null || !KeySearch.AppliesTo(side.Cipher)))
        {
            throw node.Mistake("The brute-force measure needs a symmetric algorithm named for each side or row.");
        }
    }

    public Claim Read(StudyNode node)
    {
        node.Allowing("id", "text", "note", "contradictedBy", "holdsIn", "checks", "causes");
        Expectation[] expectations = [.. node["checks"].List(ReadCheck).SelectMany(check => check).Take(MostExpectations + 1)];
        if (expectations.Length > MostExpectations)
        {
            throw node["checks"].Mistake($"A claim takes at most {MostExpectations} pairs to compare. Split it.");
        }

        return new Claim(node["id"].Text(), node["text"].Text(), expectations)
        {
            Note = node.Optional("note")?.Text(),
            ContradictedBy = node.Optional("contradictedBy")?.Text(),
            HoldsIn = node.Optional("holdsIn")?.Choice<Quorum>("holdsIn value") ?? Quorum.All,
            Causes = node.Optional("causes")?.List(ReadCause) ?? UsualCauses,
        };
    }

    private static Cause ForAll(string name, long size, params Selection[] sets) =>
        new(name, [.. sets.Select(set => new Change(set, []))], size);

    private IEnumerable<Expectation> ReadCheck(StudyNode node)
    {
        string[] forms = [.. node.Members().Select(member => member.Name).Intersect(["ranking", "ratio", "equal"])];
        node.Allowing(forms switch
        {
            ["ranking"] => ["ranking", "byAtLeast", "measure", "where", "each"],
            ["ratio"] => ["ratio", "is", "tolerance", "measure", "where", "each"],
            ["equal"] => ["equal", "tolerance", "measure", "where", "each"],
            _ => throw node.Mistake("A check takes exactly one of \"ranking\", \"ratio\" and \"equal\"."),
        });

        Measure measure = node.Optional("measure")?.Choice<Measure>("measure") ?? Measure.Time;
        Selection shared = selections.Read(node.Optional("where"));
        Dimension[] each = node.Optional("each")?.List(item => item.Choice<Dimension>("\"each\" value"))
            ?? [Dimension.Input, Dimension.Direction];
        Selection ReadSide(StudyNode side)
        {
            Selection selection = selections.Read(side);
            RequireSearchable(side, measure, selection.Over(shared));
            return selection;
        }

        if (forms[0] == "ranking")
        {
            Selection[][] places = node["ranking"].List(place => place.List(ReadSide));
            double factor = node.Optional("byAtLeast")?.Number(1, LargestFactor) ?? 1;
            return places.Length < 2
                ? throw node["ranking"].Mistake("A ranking takes at least two places, the lowest figure first.")
                : from step in places.Zip(places.Skip(1))
                  from lower in step.First
                  from higher in step.Second
                  select new Expectation(measure, shared, higher, lower, factor, null, each);
        }

        Selection[] sides = node[forms[0]].List(ReadSide);
        bool standsAlone = sides.Length == 1 && forms[0] == "ratio" && measure == Measure.Expansion;
        if (sides.Length != 2 && !standsAlone)
        {
            throw node[forms[0]].Mistake("Give two sides. Only a ratio of expansion takes one.");
        }

        double target = forms[0] == "ratio" ? node["is"].Number(1 / LargestFactor, LargestFactor) : 1;
        double slack = 1 + node["tolerance"].Number(0, 100);
        return [new Expectation(measure, shared, sides[0], sides.ElementAtOrDefault(1), target / slack, target * slack, each)];
    }

    private Cause ReadCause(StudyNode node)
    {
        Change ReadChange(StudyNode change) => selections.ReadChange(change, SelectionReader.CaseMembers);
        node.Allowing("name", "set", "only", "together", "at");
        Change[] changes = node.Optional("together") switch
        {
            null => [ReadChange(node)],
            _ when (node.Optional("set") ?? node.Optional("only")) is { } stray =>
                throw stray.Mistake("Beside \"together\", each \"set\" and \"only\" goes inside that list."),
            { } together => together.List(change => ReadChange(change.Allowing("set", "only"))),
        };
        return new Cause(
            node.Optional("name")?.Text() ?? string.Join(" with ", changes.Select(change => change.Describe())),
            changes,
            node.Optional("at")?.Parse(ByteSize.Parse) ?? ByteSize.MB);
    }
}
