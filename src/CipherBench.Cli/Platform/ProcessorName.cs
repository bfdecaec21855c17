using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;
using System.Text;
using System.Text.RegularExpressions;
using CipherBench.Cli.Platform.Processes;
using Microsoft.Win32;

namespace CipherBench.Cli.Platform;

/// <summary>Finds what the processor calls itself. The gate knows a machine by that, so its form must not change.</summary>
internal static partial class ProcessorName
{
    public static string Read()
    {
        string? name = X86Base.IsSupported ? BrandString()
            : OperatingSystem.IsWindows() ? FromRegistry()
            : OperatingSystem.IsMacOS() ? OutputOf("sysctl", "-n", "machdep.cpu.brand_string")
            : ModelName().Match(OutputOf("lscpu")).Groups[1].Value;
        return string.IsNullOrWhiteSpace(name) ? "Unknown processor" : name.Trim();
    }

    private static string BrandString()
    {
        const int FirstLeaf = unchecked((int)0x8000_0002);
        List<int> words = [];
        for (int leaf = FirstLeaf; leaf < FirstLeaf + 3; leaf++)
        {
            (int a, int b, int c, int d) = X86Base.CpuId(leaf, 0);
            words.AddRange([a, b, c, d]);
        }

        return Encoding.ASCII.GetString(MemoryMarshal.AsBytes(CollectionsMarshal.AsSpan(words))).Split('\0')[0];
    }

    [System.Runtime.Versioning.SupportedOSPlatform("windows")]
    private static string? FromRegistry() =>
        Registry.GetValue(@"HKEY_LOCAL_MACHINE\HARDWARE\DESCRIPTION\System\CentralProcessor\0", "ProcessorNameString", null) as string;

    private static string OutputOf(string program, params string[] arguments)
    {
        if (ProgramPath.FindAll(program).FirstOrDefault() is not { } path)
        {
            return "";
        }

        var start = new ProcessStartInfo(path, arguments) { Environment = { ["LC_ALL"] = "C" } };
        return ProgramRun.Of(start, TimeSpan.FromSeconds(10)).Output;
    }

    [GeneratedRegex(@"^\s*Model name:(.*)$", RegexOptions.Multiline)]
    private static partial Regex ModelName();
}
