using CipherBench.Cli.Worker.Meters;

namespace CipherBench.Tool.Tests.Worker;

public class MeterTests
{
    [Fact]
    public void Energy_adds_up_the_packages_across_a_wrap_and_ignores_other_zones()
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "The zones' names have colons.");
        using var folder = new TempFolder();
        void Zone(string zone, string name, long microjoules)
        {
            folder.Write($"intel-rapl:{zone}/name", $"{name}\n");
            folder.Write($"intel-rapl:{zone}/max_energy_range_uj", "10000000\n");
            folder.Write($"intel-rapl:{zone}/energy_uj", $"{microjoules}\n");
        }

        Zone("0", "package-0", 1_000_000);
        Zone("1", "package-1", 9_500_000);
        Zone("0:0", "core", 0);
        EnergyMeter meter = EnergyMeter.TryOpen(folder.Root)!;
        meter.Start();
        Zone("0", "package-0", 3_000_000);
        Zone("1", "package-1", 500_000);
        Zone("0:0", "core", 700_000);

        Assert.Equal(3.0, meter.Stop());
    }

    [Fact]
    public void Without_counters_there_is_no_energy_meter()
    {
        using var folder = new TempFolder();

        Assert.Null(EnergyMeter.TryOpen(folder.Root));
        Assert.Null(EnergyMeter.TryOpen(folder.PathOf("absent")));
    }
}
