using CipherBench.Cli.Worker.Meters;

namespace CipherBench.Tool.Tests.Measuring.Meters;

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

    // Few virtual machines count cycles, so the kernel's own count of page faults stands in.
    [Fact]
    public unsafe void A_performance_counter_counts()
    {
        using var pageFaults = PerfCounter.TryOpen(new PerfCounter.Event(Type: 1, Config: 2));
        Assert.SkipWhen(pageFaults is null, "This system doesn't let this user read performance counters.");
        const int Size = 64 << 20;
        double before = pageFaults.Read()!.Value;

        void* memory = System.Runtime.InteropServices.NativeMemory.Alloc(Size);
        new Span<byte>(memory, Size).Fill(1);
        System.Runtime.InteropServices.NativeMemory.Free(memory);

        Assert.InRange(pageFaults.Read()!.Value - before, 16, 2 * Size / 4096);
    }
}
