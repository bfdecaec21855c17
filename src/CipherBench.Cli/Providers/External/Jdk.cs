using System.Diagnostics;
using System.Text.RegularExpressions;
using CipherBench.Cli.Platform.Processes;

namespace CipherBench.Cli.Providers.External;

/// <summary>An installed JDK that is new enough for the Java worker.</summary>
internal sealed partial record Jdk(string Home, string Version)
{
    private const int OldestRelease = 17;

    private static readonly TimeSpan WrapperDeadline = TimeSpan.FromSeconds(10);
    private static readonly string[] OptionVariables = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

    /// <summary>Looks in JAVA_HOME, and then behind each java on the PATH.</summary>
    public static Jdk? Find() =>
        At(Environment.GetEnvironmentVariable("JAVA_HOME"))
        ?? ProgramPath.FindAll("java").Select(java => At(HomeOf(java))).FirstOrDefault(jdk => jdk is not null);

    /// <summary>Gives the user's JVM options in a variable. A JVM refuses two collectors, so theirs becomes ours.</summary>
    public static string OptionsIn(string variable) =>
        CollectorOption().Replace(Environment.GetEnvironmentVariable(variable) ?? "", "-XX:+UseSerialGC");

    /// <summary>Describes a run of one of its programs, such as javac.</summary>
    public ProcessStartInfo Describe(string tool, IEnumerable<string> arguments) =>
        DescribeProgram(ToolPath(Home, tool), arguments);

    private static ProcessStartInfo DescribeProgram(string program, IEnumerable<string> arguments)
    {
        var start = new ProcessStartInfo(program, arguments);
        foreach (string variable in OptionVariables.Where(start.Environment.ContainsKey))
        {
            start.Environment[variable] = OptionsIn(variable);
        }

        // Otherwise a bare container's JVM can open only ASCII paths.
        start.Environment["LC_ALL"] = "C.UTF-8";
        return start;
    }

    private static Jdk? At(string? home)
    {
        if (string.IsNullOrEmpty(home) || !File.Exists(ToolPath(home, "javac")) || !File.Exists(ReleaseFile(home)))
        {
            return null;
        }

        Match version = ReleaseLine().Match(File.ReadAllText(ReleaseFile(home)));
        return int.TryParse(version.Groups[2].Value, out int release) && release >= OldestRelease
            ? new Jdk(Path.GetFullPath(home), version.Groups[1].Value)
            : null;
    }

    private static string? HomeOf(string java)
    {
        string target = File.ResolveLinkTarget(java, returnFinalTarget: true)?.FullName ?? java;
        string? home = Path.GetDirectoryName(Path.GetDirectoryName(target));
        if (home is not null && File.Exists(ReleaseFile(home)))
        {
            return home;
        }

        // It is a wrapper, such as a version manager's, and only running it shows where it leads.
        ProcessStartInfo start = DescribeProgram(java, ["-XshowSettings:properties", "-version"]);
        foreach (string variable in OptionVariables)
        {
            // A bad option must not make the JDK look absent.
            start.Environment.Remove(variable);
        }

        Match line = HomeLine().Match(ProgramRun.Of(start, WrapperDeadline).Errors);
        return line.Success ? line.Groups[1].Value : null;
    }

    private static string ReleaseFile(string home) => Path.Combine(home, "release");

    private static string ToolPath(string home, string tool) => Path.Combine(home, "bin", ProgramPath.FileName(tool));

    [GeneratedRegex(@"JAVA_VERSION=""((\d+)[\w.]*)")]
    private static partial Regex ReleaseLine();

    [GeneratedRegex(@"^ *java\.home = ([^\r\n]+)", RegexOptions.Multiline)]
    private static partial Regex HomeLine();

    [GeneratedRegex(@"-XX:\+Use(G1|Parallel|Z|Shenandoah|Epsilon)GC\b")]
    private static partial Regex CollectorOption();
}
