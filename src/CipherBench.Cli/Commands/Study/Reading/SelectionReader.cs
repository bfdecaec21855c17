using System.Collections.Immutable;
using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Study.Reading;

/// <summary>Reads selections, and checks their names against the catalogue and the study's own input groups.</summary>
internal sealed class SelectionReader(CipherCatalog catalog, IReadOnlyList<InputGroup> groups)
{
    public static readonly string[] ConditionMembers = ["provider", "mode", .. Condition.All.Select(condition => condition.Name)];
    public static readonly string[] CaseMembers = ["algorithm", "direction", .. ConditionMembers];
    private static readonly string[] AllMembers = [.. CaseMembers, "inputs", "minSize", "maxSize"];

    /// <summary>Reads an object, or an algorithm's name as short for one.</summary>
    public Selection Read(StudyNode? node) => Read(node, AllMembers);

    public Selection Read(StudyNode? source, string[] members)
    {
        if (source is not { } node)
        {
            return new Selection();
        }

        if (node.IsText && members.Contains("algorithm"))
        {
            return new Selection { Cipher = ReadCipher(node) };
        }

        node.Allowing(members);
        CipherChoice? cipher = node.Optional("algorithm") is { } algorithm ? ReadCipher(algorithm) : null;
        return new Selection
        {
            Cipher = cipher,
            Mode = node.Optional("mode")?.Parse(CipherChoice.ParseMode),
            Provider = node.Optional("provider")?.Parse(name => FindProvider(name, cipher)),
            Direction = node.Optional("direction")?.Choice<Direction>("direction"),
            Conditions = Condition.All.Where(condition => node.Optional(condition.Name) is not null).ToImmutableDictionary(
                condition => condition,
                condition => node.Optional(condition.Name)!.Value.Parse(text => condition.Parse(text, condition.Name))),
            Groups = node.Optional("inputs")?.List(group => group.Parse(FindGroup)),
            MinSize = node.Optional("minSize")?.Parse(ByteSize.Parse),
            MaxSize = node.Optional("maxSize")?.Parse(ByteSize.Parse),
        };
    }

    /// <summary>Reads an object's "set", which takes these members, and its "only".</summary>
    public Change ReadChange(StudyNode node, string[] members) =>
        new(Read(node["set"], members), node.Optional("only")?.List(cases => Read(cases, CaseMembers)) ?? []);

    /// <summary>Reads a table's column: "all", an input group's name, or a size.</summary>
    public TableColumn ReadColumn(StudyNode node) => node.Parse(text =>
    {
        if (text == "all" || groups.Any(group => group.Name == text))
        {
            return new TableColumn(text, new Selection { Groups = text == "all" ? null : [text] });
        }

        long size = char.IsAsciiDigit(text.TrimStart()[0])
            ? ByteSize.Parse(text)
            : throw Names.Unknown("column", text, [.. groups.Select(group => group.Name), "all", "or a size"]);
        return new TableColumn(ByteSize.FormatExact(size), new Selection { MinSize = size, MaxSize = size });
    });

    private CipherChoice ReadCipher(StudyNode node) => node.Parse(text => CipherChoice.Parse(text, catalog));

    private string FindGroup(string name) =>
        groups.FirstOrDefault(group => group.Name == name)?.Name
            ?? throw Names.Unknown("input group", name, groups.Select(group => group.Name));

    private string FindProvider(string name, CipherChoice? cipher) =>
        ProviderChoice.Find(name, cipher is null ? catalog.Algorithms : [cipher.Algorithm]);
}
