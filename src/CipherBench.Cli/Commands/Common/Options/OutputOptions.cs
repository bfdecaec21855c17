using System.CommandLine;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Commands.Common.Options;

/// <summary><c>-o DIR</c> and <c>--force</c>: where a run's files go, without overwriting earlier ones unasked.</summary>
internal sealed class OutputOptions
{
    private const string DefaultParent = "cipherbench-results";

    private readonly Option<string> _folder = new("--output", "-o")
    {
        HelpName = "DIR",
        Description = $"Where the files go. Default: a new folder under {DefaultParent}.",
    };

    private readonly Option<bool> _force = new("--force") { Description = "Replace earlier results in that folder." };

    public OutputOptions(Command command, string? folderHelp = null)
    {
        _folder.Description = folderHelp ?? _folder.Description;
        command.Add(_folder);
        command.Add(_force);
    }

    public bool NamesFolder(ParseResult arguments) => arguments.GetResult(_folder) is not null;

    /// <summary>Gets whether <c>-o -</c> asks for the results on standard output. The files then get a default folder.</summary>
    public bool TakesDash { get; init; }

    public bool WantsStandardOutput(ParseResult arguments) => TakesDash && arguments.GetValue(_folder) == "-";

    /// <summary>Tells whether a folder is this run's, or the one that holds the default folders.</summary>
    public bool IsOutput(ParseResult arguments, string fullPath) =>
        Path.GetFileName(fullPath) == DefaultParent
        || (arguments.GetValue(_folder) is { Length: > 0 } chosen && Path.GetRelativePath(chosen, fullPath) == ".");

    /// <summary>Creates the folder and proves that it can be written. Call it once all other input has been checked.</summary>
    /// <param name="arguments">The parsed command line.</param>
    /// <param name="kind">Starts the name of a default folder, as in "sweep".</param>
    /// <param name="files">The main files that the command writes; finding one there means earlier results.</param>
    public OutputFolder Claim(ParseResult arguments, string kind, params string[] files)
    {
        string? chosen = WantsStandardOutput(arguments) ? null : arguments.GetValue(_folder);
        if (chosen == "-")
        {
            throw new InputException("This command writes a folder, which can't go to standard output. Name a folder after -o.");
        }

        if (chosen is { Length: 0 })
        {
            throw new InputException("The output folder's name is empty. Name a folder after -o.");
        }

        if (chosen is null)
        {
            string stem = Path.Combine(DefaultParent, $"{kind}-{DateTime.Now:yyyyMMdd-HHmmss}");
            return Enumerable.Range(1, int.MaxValue - 1)
                .Select(copy => copy == 1 ? stem : $"{stem}-{copy}")
                .Where(path => !Path.Exists(path))
                .Select(OutputFolder.TryClaim)
                .First(folder => folder is not null)!;
        }

        if (!arguments.GetValue(_force) && files.FirstOrDefault(file => Path.Exists(Path.Combine(chosen, file))) is { } earlier)
        {
            throw new InputException($"'{chosen}' already holds {earlier}. Choose another folder, or add --force to replace it.");
        }

        foreach (string replaced in files.Select(file => Path.Combine(chosen, file)).Where(File.Exists))
        {
            Permissions.LimitNewFilesTo(replaced);
        }

        return OutputFolder.TryClaim(chosen)
            ?? throw new InputException($"Another run is writing to '{chosen}'. Choose another folder, or wait for it.");
    }
}
