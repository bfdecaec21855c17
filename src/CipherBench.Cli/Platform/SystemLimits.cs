using System.ComponentModel;
using System.Net.Sockets;

namespace CipherBench.Cli.Platform;

/// <summary>Recognises the limits on open files and on processes, which show as all kinds of other errors.</summary>
internal static class SystemLimits
{
    private const int TooManyFilesInSystem = 23;
    private const int TooManyFiles = 24;
    private const string Remedy = "or measure fewer ciphers and providers in one run.";

    private static readonly int TryAgain = OperatingSystem.IsMacOS() ? 35 : 11;
    private static readonly string[] SignsOfNoThread = ["HRESULT: 0x8007000E", $"Win32Exception ({TryAgain})"];

    /// <summary>Gives the message for a failure that one of these limits caused, and null for any other.</summary>
    public static string? Explain(Exception failure)
    {
        int? code = OperatingSystem.IsWindows() ? null : failure.GetBaseException() switch
        {
            SocketException socket => socket.NativeErrorCode,
            Win32Exception system => system.NativeErrorCode,
            IOException file => file.HResult,
            _ => null,
        };
        return code switch
        {
            TooManyFiles or TooManyFilesInSystem => $"The limit on open files was reached. Raise it (ulimit -n), {Remedy}",
            _ when code == TryAgain && failure is Win32Exception => $"The limit on processes was reached. Raise it (ulimit -u), {Remedy}",
            _ => null,
        };
    }

    /// <summary>Gives the message for the last words of a .NET process that couldn't start a thread, and null for any others.</summary>
    public static string? ExplainCrash(string? errorOutput) =>
        errorOutput is not null && SignsOfNoThread.Any(errorOutput.Contains)
            ? $"It met the limit on processes (ulimit -u) or on memory. Raise that, {Remedy}"
            : null;
}
