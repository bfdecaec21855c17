using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Inputs.Generated;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Reading;

/// <summary>Reads a study file. data/study.schema.json describes the same format for editors.</summary>
internal static class StudyReader
{
    public static StudyDefinition Read(string sourceName, ReadOnlyMemory<byte> text, CipherCatalog catalog)
    {
        using var source = new StudySource(sourceName, text);
        StudyNode root = source.Root;
        int version = root["formatVersion"].Parse(text => Quantities.ParseCount(text, "formatVersion", int.MaxValue));
        if (version > StudyDefinition.CurrentFormatVersion)
        {
            throw root["formatVersion"].Mistake("This study is from a newer version of CipherBench. Update the tool to run it.");
        }

        root.Allowing(
            "$schema", "formatVersion", "name", "title", "citation", "publishedSetup", "differences",
            "algorithms", "directions", "conditions", "asPublished", "inputs", "sizeLimits", "tables", "claims");
        InputGroup[] groups =
            Unique(root["inputs"], group => ReadGroup(group, root, catalog), group => group.Name, "input group");

        // Version 1 let a bare number of bytes stand anywhere in a list, and its files keep their meaning.
        if (version > 1)
        {
            RequireUnits(root, groups);
        }

        var selections = new SelectionReader(catalog, groups);
        var study = new StudyDefinition
        {
            Name = root["name"].Text(),
            Title = (root.Optional("title") ?? root["name"]).Text(),
            Citation = root.Optional("citation")?.Text(),
            PublishedSetup = root.Optional("publishedSetup")?.Text(),
            Differences = root.Optional("differences")?.List(difference => difference.Text()) ?? [],
            Conditions = selections.Read(root.Optional("conditions"), SelectionReader.ConditionMembers),
            AsPublished = root.Optional("asPublished")?.List(setting => ReadSetting(setting, selections)) ?? [],
            Inputs = groups,
            SizeLimits = ReadLimits(root.Optional("sizeLimits"), catalog),
            Tables = root.Optional("tables")?.List(table => ReadTable(table, selections)) ?? [],
        };
        return root.Optional("claims") is { } claims
            ? study with { Claims = Unique(claims, new ClaimReader(selections).Read, claim => claim.Id, "claim") }
            : study;
    }

    /// <summary>Refuses a list such as [1, 10, "100KB"], whose author may have meant the unit for all three.</summary>
    private static void RequireUnits(StudyNode root, InputGroup[] groups)
    {
        StudyNode?[] lists =
        [
            .. root["inputs"].List(group => group.Optional("sizes")),
            .. root["inputs"].List(group => group.Optional("fullSizes")),
            .. root.Optional("tables")?.List(table => table.Optional("columns")) ?? [],
        ];
        foreach (StudyNode list in lists.OfType<StudyNode>())
        {
            string[] sizes = [.. list.List(item => item.Parse(text => text)).Except(groups.Select(group => group.Name))];
            if (SizeList.FindMissingUnit(sizes) is { } bare)
            {
                throw list.Mistake(
                    $"{Names.Shorten(bare)} has no unit, and a later size has one. Write it like \"64B\" or \"10KB\".");
            }
        }
    }

    private static T[] Unique<T>(StudyNode list, Func<StudyNode, T> read, Func<T, string> nameOf, string what)
    {
        HashSet<string> seen = [];
        return list.List(node => read(node) is var item && seen.Add(nameOf(item))
            ? item
            : throw node.Mistake($"There is already a {what} named '{Names.Shorten(nameOf(item))}'. Give each its own name."));
    }

    private static PublishedSetting ReadSetting(StudyNode node, SelectionReader selections)
    {
        Change change = selections.ReadChange(node.Allowing("set", "only", "source", "guess"), SelectionReader.ConditionMembers);
        return (node.Optional("source"), node.Optional("guess")) switch
        {
            ({ } source, null) => new PublishedSetting(change, source.Text(), IsGuess: false),
            (null, { } guess) => new PublishedSetting(change, guess.Text(), IsGuess: true),
            _ => throw node.Mistake("Give either \"source\", with what the paper says, or \"guess\", with the reason for it."),
        };
    }

    private static InputGroup ReadGroup(StudyNode node, StudyNode root, CipherCatalog catalog)
    {
        node.Allowing("name", "content", "sizes", "fullSizes", "algorithms", "directions");
        ContentKind content = node.Optional("content")?.Choice<ContentKind>("content") ?? ContentKind.Random;
        long ReadSize(StudyNode size) => size.Parse(text =>
        {
            long bytes = ByteSize.Parse(text);
            ContentGenerator.RequireSize(content, bytes);
            return bytes;
        });

        long[] sizes = node["sizes"].List(ReadSize);
        return new InputGroup(
            node.Optional("name")?.Text() ?? Names.Of(content),
            content,
            [.. sizes.Distinct().Order()],
            [.. sizes.Union(node.Optional("fullSizes")?.List(ReadSize) ?? []).Order()],
            [.. (node.Optional("algorithms") ?? root["algorithms"])
                .List(name => name.Parse(text => CipherChoice.Parse(text, catalog))).Distinct()],
            [.. ((node.Optional("directions") ?? root.Optional("directions"))?.List(way => way.Choice<Direction>("direction"))
                ?? Enum.GetValues<Direction>()).Distinct()]);
    }

    private static Dictionary<CipherChoice, long> ReadLimits(StudyNode? node, CipherCatalog catalog)
    {
        var limits = new Dictionary<CipherChoice, long>();
        foreach ((string name, StudyNode size) in node?.Members() ?? [])
        {
            limits[size.Parse(_ => CipherChoice.Parse(name, catalog))] = size.Parse(ByteSize.Parse);
        }

        return limits;
    }

    private static PublishedTable ReadTable(StudyNode node, SelectionReader selections)
    {
        node.Allowing("title", "measure", "unit", "where", "columns", "rows");
        Measure measure = node.Optional("measure")?.Choice<Measure>("measure") ?? Measure.Time;
        Unit[] units = Unit.Of(measure);
        Unit unit = node.Optional("unit")?.Parse(name =>
            units.FirstOrDefault(known => known.Name.Equals(name, StringComparison.OrdinalIgnoreCase))
            ?? throw Names.Unknown("unit", name, units.Select(known => known.Name))) ?? units[0];
        Selection shared = selections.Read(node.Optional("where"));
        TableColumn[] columns = node["columns"].List(selections.ReadColumn);
        return new PublishedTable(node["title"].Text(), measure, unit, shared, columns, node["rows"].List(ReadRow));

        TableRow ReadRow(StudyNode row)
        {
            row.Allowing("label", "select", "published");
            Selection select = selections.Read(row["select"]);
            ClaimReader.RequireSearchable(row, measure, select.Over(shared));
            double?[] published =
                row.Optional("published")?.List(figure => figure.IsNull ? (double?)null : figure.Number(0, 1e300))
                ?? new double?[columns.Length];
            return published.Length == columns.Length
                ? new TableRow(row.Optional("label")?.Text() ?? select.Describe(), select, published)
                : throw row["published"].Mistake(
                    $"The table has {columns.Length} columns, and this row has {published.Length} figures. Use null for a gap.");
        }
    }
}
