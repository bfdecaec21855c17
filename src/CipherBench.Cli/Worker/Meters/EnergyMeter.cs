using System.Globalization;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>The energy of the processor packages, from Linux's RAPL counters. It counts whatever else is running too.</summary>
internal sealed class EnergyMeter
{
    public const string SystemFolder = "/sys/class/powercap";

    private readonly (string Counter, long Range)[] _packages;
    private readonly long[] _atStart;

    private EnergyMeter((string, long)[] packages) => (_packages, _atStart) = (packages, new long[packages.Length]);

    /// <summary>Gives null where there are no counters, or where only root may read them.</summary>
    public static EnergyMeter? TryOpen(string folder)
    {
        if (!Directory.Exists(folder))
        {
            return null;
        }

        try
        {
            // The other zones (cores, memory, the platform) overlap the packages or lie outside the processor.
            var meter = new EnergyMeter([.. Directory.EnumerateDirectories(folder, "intel-rapl:*")
                .Where(zone => File.ReadAllText(Path.Combine(zone, "name")).StartsWith("package", StringComparison.Ordinal))
                .Select(zone => (Path.Combine(zone, "energy_uj"), ReadNumber(Path.Combine(zone, "max_energy_range_uj"))))]);
            meter.Start();
            return meter._packages.Length > 0 ? meter : null;
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException or FormatException)
        {
            return null;
        }
    }

    public void Start()
    {
        for (int i = 0; i < _packages.Length; i++)
        {
            _atStart[i] = ReadNumber(_packages[i].Counter);
        }
    }

    /// <summary>Gives the joules used since the start.</summary>
    public double Stop()
    {
        long microjoules = 0;
        for (int i = 0; i < _packages.Length; i++)
        {
            long used = ReadNumber(_packages[i].Counter) - _atStart[i];
            microjoules += used < 0 ? used + _packages[i].Range : used;
        }

        return microjoules / 1e6;
    }

    private static long ReadNumber(string path) => long.Parse(File.ReadAllText(path), CultureInfo.InvariantCulture);
}
