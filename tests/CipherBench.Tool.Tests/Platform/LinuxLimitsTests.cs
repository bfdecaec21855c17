using CipherBench.Cli.Platform;

namespace CipherBench.Tool.Tests.Platform;

public class LinuxLimitsTests
{
    [Theory]
    [InlineData("model name : Xeon @ 2.40GHz\ncpu MHz : 800.1\nflags : aperfmperf", null, 2400.0)]
    [InlineData("model name : Ryzen\ncpu MHz : 400.0\nflags : aperfmperf", "3800000\n", 3800.0)]
    [InlineData("model name : Ryzen\ncpu MHz : 400.0\nflags : aperfmperf", null, null)]
    [InlineData("model name : EPYC\ncpu MHz\t: 2445.404\nflags : hypervisor", null, 2445.404)]
    public void The_nominal_clock_is_never_a_cores_present_speed(string cpuInfo, string? baseKilohertz, double? expected)
    {
        using var root = new TempFolder();
        root.Write("proc/cpuinfo", cpuInfo);
        root.Write(
            "sys/devices/system/cpu/cpu0/" + (baseKilohertz is null ? "online" : "cpufreq/base_frequency"), baseKilohertz ?? "1");

        Assert.Equal(expected, new LinuxLimits(root.Root).NominalMhz);
    }

    [Theory]
    [InlineData("0::/pod/app", "pod/cpu.max=150000 100000;pod/app/cpu.max=max 100000;pod/app/memory.max=536870912", 1.5, 512)]
    [InlineData("4:cpu,cpuacct:/x\n3:memory:/x", "cpu,cpuacct/cpu.cfs_quota_us=50000;cpu,cpuacct/cpu.cfs_period_us=100000;"
        + "memory/memory.limit_in_bytes=9223372036854771712", 0.5, 8192)]
    [InlineData("0::/", "cpu.max=max 100000;memory.max=max", null, 8192)]
    public void A_containers_limits_are_reported_as_they_were_set(string groups, string files, double? cpus, long megabytes)
    {
        using var root = new TempFolder();
        root.Write("proc/self/cgroup", groups + "\n");
        root.Write("proc/meminfo", "MemTotal:        8388608 kB\n");
        Array.ForEach(files.Split(';'), file => root.Write("sys/fs/cgroup/" + file.Split('=')[0], file.Split('=')[1] + "\n"));

        var limits = new LinuxLimits(root.Root);

        Assert.Equal((cpus, megabytes << 20), (limits.Cpus, limits.MemoryBytes));
    }
}
