namespace CipherBench.Cli.Platform.Processes;

/// <summary>
/// Finds programs as a Unix shell does. Left to itself, .NET looks beside the tool and in the working folder before the PATH.
/// </summary>
internal static class ProgramPath
{
    private const UnixFileMode AnyExecute = UnixFileMode.UserExecute | UnixFileMode.GroupExecute | UnixFileMode.OtherExecute;

    /// <summary>Gives the full path of a command's program. A bare name is looked for on the PATH only.</summary>
    public static string Resolve(string program)
    {
        if (Path.GetFileName(program) != program)
        {
            return Path.GetFullPath(program);
        }

        return FindAll(program).FirstOrDefault() ?? throw new InputException(
            $"'{program}' can't be started: it isn't on the PATH. For a program in this folder, write ./{program}.");
    }

    /// <summary>Gives every program of this name on the PATH, in its order.</summary>
    public static IEnumerable<string> FindAll(string name)
    {
        // An empty entry, as a stray separator makes, would mean the working folder.
        string[] folders =
            (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator, StringSplitOptions.RemoveEmptyEntries);
        return folders.Select(folder => Path.GetFullPath(Path.Combine(folder, FileName(name)))).Where(IsProgram);
    }

    public static string FileName(string name) =>
        OperatingSystem.IsWindows() && Path.GetExtension(name).ToUpperInvariant() is not (".EXE" or ".CMD" or ".BAT")
            ? $"{name}.exe"
            : name;

    private static bool IsProgram(string path)
    {
        try
        {
            return File.Exists(path) && (OperatingSystem.IsWindows() || (File.GetUnixFileMode(path) & AnyExecute) != 0);
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            // It is a link that leads nowhere.
            return false;
        }
    }
}
