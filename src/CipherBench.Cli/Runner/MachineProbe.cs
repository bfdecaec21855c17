using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using BenchmarkDotNet.Environments;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers.Profiles;
using Arm = System.Runtime.Intrinsics.Arm;
using X86 = System.Runtime.Intrinsics.X86;

namespace CipherBench.Cli.Runner;

/// <summary>Describes this machine. It records no host or user name, so results can be published as they are.</summary>
internal static class MachineProbe
{
    public static string ToolVersion => ProviderProfile.VersionOf(typeof(CryptoService));

    public static MachineInfo Detect(string? label = null)
    {
        // BenchmarkDotNet starts programs by name, which .NET would look for in the user's working folder first.
        string working = Environment.CurrentDirectory;
        Environment.CurrentDirectory = AppContext.BaseDirectory;
        var cpu = HostEnvironmentInfo.GetCurrent().Cpu.Value;
        Environment.CurrentDirectory = working;

        LinuxLimits? linux = OperatingSystem.IsLinux() ? new() : null;
        return new MachineInfo
        {
            Label = label,
            Cpu = string.IsNullOrWhiteSpace(cpu?.ProcessorName) ? "Unknown processor" : cpu.ProcessorName.Trim(),
            Cores = Environment.ProcessorCount,
            CpuLimit = linux?.Cpus is { } limit && limit < Environment.ProcessorCount ? limit : null,
            NominalMhz = linux is not null ? linux.NominalMhz : cpu?.NominalFrequencyHz is > 0 and var hertz ? hertz / 1e6 : null,
            CpuFeatures = [.. Features().Where(feature => feature.IsSupported).Select(feature => feature.Name)],
            MemoryBytes = linux?.MemoryBytes ?? GC.GetGCMemoryInfo().TotalAvailableMemoryBytes,
            Os = RuntimeInformation.OSDescription,
            Architecture = RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant(),
            Runtime = RuntimeInformation.FrameworkDescription,
            Libraries = Libraries(),
        };
    }

    /// <summary>Gives the library and version behind each provider that is installed.</summary>
    public static IReadOnlyDictionary<string, string> Libraries() => new OrderedDictionary<string, string>(
        from profile in ProviderProfile.All
        let version = profile.Version()
        where version is not null
        select KeyValuePair.Create(profile.Name, profile.HasOnlySoftwareAes ? $"{version} without AES instructions" : version));

    private static (string Name, bool IsSupported)[] Features() =>
    [
        ("AES", X86.Aes.IsSupported || Arm.Aes.IsSupported),
        ("PCLMULQDQ", X86.Pclmulqdq.IsSupported),
        ("SSSE3", X86.Ssse3.IsSupported),
        ("AVX2", X86.Avx2.IsSupported),
        ("BMI2", X86.Bmi2.IsSupported),
        ("AVX-512", Vector512.IsHardwareAccelerated),
        ("NEON", Arm.AdvSimd.IsSupported),
    ];
}
