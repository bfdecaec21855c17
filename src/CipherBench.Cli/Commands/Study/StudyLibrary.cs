using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Commands.Study.Reading;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Commands.Study;

/// <summary>Finds studies: those in data/studies, which are built into the tool, and the user's own files.</summary>
internal static class StudyLibrary
{
    public const string All = "all";

    private const string ResourcePrefix = "studies/";
    private const string ResourceSuffix = ".json";

    /// <summary>Gets the built-in studies' names, which are those of their files.</summary>
    private static IEnumerable<string> BuiltInNames => typeof(StudyLibrary).Assembly.GetManifestResourceNames()
        .Where(name => name.StartsWith(ResourcePrefix, StringComparison.Ordinal))
        .Select(name => name[ResourcePrefix.Length..^ResourceSuffix.Length])
        .Order(StringComparer.Ordinal);

    public static IReadOnlyList<StudyDefinition> BuiltIn(CipherCatalog catalog) =>
        [.. BuiltInNames.Select(name => ReadBuiltIn(name, catalog))];

    /// <summary>Finds a built-in study by name, all of them, or a file. A name wins, so write ./NAME for such a file.</summary>
    public static IReadOnlyList<StudyDefinition> Find(string nameOrPath, CipherCatalog catalog)
    {
        if (nameOrPath.Equals(All, StringComparison.OrdinalIgnoreCase))
        {
            return BuiltIn(catalog);
        }

        if (BuiltInNames.FirstOrDefault(name => name.Equals(nameOrPath, StringComparison.OrdinalIgnoreCase)) is { } named)
        {
            return [ReadBuiltIn(named, catalog)];
        }

        return Path.Exists(nameOrPath) || nameOrPath.AsSpan().ContainsAny('.', '/', '\\')
            ? [StudyReader.Read(nameOrPath, SmallFile.ReadUtf8(nameOrPath, ByteSize.MB, "a study"), catalog)]
            : throw Names.Unknown("study", nameOrPath, [.. BuiltInNames, All, "or a study file"]);
    }

    private static StudyDefinition ReadBuiltIn(string name, CipherCatalog catalog)
    {
        string resource = ResourcePrefix + name + ResourceSuffix;
        using var reader = new BinaryReader(typeof(StudyLibrary).Assembly.GetManifestResourceStream(resource)!);
        return StudyReader.Read(resource, reader.ReadBytes((int)reader.BaseStream.Length), catalog);
    }
}
