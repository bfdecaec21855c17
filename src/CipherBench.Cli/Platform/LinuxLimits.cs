using System.Globalization;
using System.Text.RegularExpressions;

namespace CipherBench.Cli.Platform;

/// <summary>What Linux says of the processor's clock and of a container's limits. The runtime rounds or scales those.</summary>
/// <param name="root">The root of the file system.</param>
internal sealed partial class LinuxLimits(string root = "/")
{
    /// <summary>Gets the clock that the processor is sold at. A core's present speed is not that.</summary>
    public double? NominalMhz
    {
        get
        {
            const string Cpu = "sys/devices/system/cpu/cpu0";
            string info = Text("proc/cpuinfo");

            // Without the counters behind a core's present speed, as in most virtual machines, Linux shows the fixed clock.
            bool showsFixedClock =
                !info.Contains("aperfmperf", StringComparison.Ordinal) && !Path.Exists(Path.Combine(root, Cpu, "cpufreq"));
            return (Number(Text($"{Cpu}/cpufreq/base_frequency")) / 1000)
                ?? Number(Text($"{Cpu}/acpi_cppc/nominal_freq"))
                ?? (Number(ClockInName().Match(info).Groups[1].Value) * 1000)
                ?? (showsFixedClock ? Number(PresentClock().Match(info).Groups[1].Value) : null);
        }
    }

    /// <summary>Gets the processors' worth of time that the process may use, such as 1.5.</summary>
    public double? Cpus => Least("cpu", group => Text($"{group}/cpu.max").Split(' ') is [var quota, var period]
        ? Number(quota) / Number(period)
        : Number(Text($"{group}/cpu.cfs_quota_us")) / Number(Text($"{group}/cpu.cfs_period_us")));

    /// <summary>Gets the container's memory, or else the machine's.</summary>
    public long? MemoryBytes => (long?)new[]
    {
        Least("memory", group => Number(Text($"{group}/memory.max")) ?? Number(Text($"{group}/memory.limit_in_bytes"))),
        Number(TotalMemory().Match(Text("proc/meminfo")).Groups[1].Value) * 1024,
    }.Min();

    // "max" and -1 both mean that there is no limit.
    private static double? Number(string text) =>
        double.TryParse(text, CultureInfo.InvariantCulture, out double number) && number > 0 ? number : null;

    [GeneratedRegex(@"model name.*@ *([\d.]+) *GHz")]
    private static partial Regex ClockInName();

    [GeneratedRegex(@"cpu MHz\s*: *([\d.]+)")]
    private static partial Regex PresentClock();

    [GeneratedRegex(@"MemTotal: *(\d+)")]
    private static partial Regex TotalMemory();

    /// <summary>Gives the tightest limit of the process's control group and those above it, in either version.</summary>
    private double? Least(string controller, Func<string, double?> limitOf) => (
        from line in Text("proc/self/cgroup").Split('\n')
        let fields = line.Split(':', 3)
        where fields is [_, var names, _] && (names.Length == 0 || names.Split(',').Contains(controller))
        let steps = fields[2].Split('/')
        from depth in Enumerable.Range(1, steps.Length)
        select limitOf($"sys/fs/cgroup/{fields[1]}{string.Join('/', steps[..depth])}")).Min();

    private string Text(string path)
    {
        try
        {
            return File.ReadAllText(Path.Combine(root, path));
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            return "";
        }
    }
}
