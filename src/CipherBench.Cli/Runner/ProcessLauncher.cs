using System.Diagnostics;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Providers.External;
using CipherBench.Cli.Providers.Profiles;
using CipherBench.Cli.Runner.External;
using CipherBench.Cli.Worker;
using CipherBench.Cli.Worker.Meters;

namespace CipherBench.Cli.Runner;

/// <summary>Starts this same program as a worker, which also works for an installed tool, or else the provider's own.</summary>
/// <param name="assemblies">The full paths of the user's cipher assemblies.</param>
/// <param name="baseline">The full path of the older build that stands in for them in a baseline's cases.</param>
internal sealed class ProcessLauncher(IReadOnlyList<string> assemblies, string? baseline = null) : IWorkerLauncher
{
    public IWorker Start(WorkerSetting setting, string workspace, TimeSpan deadline, CancellationToken cancellation)
    {
        (string Name, string Value)[] aesSwitch =
            setting.HardwareAes == HardwareAes.Off ? ProviderProfile.Find(setting.Provider)?.HardwareAesOff ?? [] : [];
        if (ExternalProvider.Of(setting.Cipher.Algorithm.FindProvider(setting.Provider)) is { } external)
        {
            return new ExternalWorker(external, setting, () => external.Start(setting.IsCold, aesSwitch, deadline, cancellation));
        }

        string host = Environment.ProcessPath!;
        string[] program = Path.GetFileNameWithoutExtension(host) == "dotnet" ? [Environment.GetCommandLineArgs()[0]] : [];
        var start = new ProcessStartInfo(
            host,
            [.. program, WorkerHost.Argument, $"{Environment.ProcessId}", workspace, .. setting.IsBaseline
                ? [baseline!]
                : assemblies]);

        (string Name, string Value)[] variables =
        [
            // The runtime's debugger pipes would be left in the temporary folder by a killed worker.
            ("DOTNET_EnableDiagnostics", "0"),
            .. setting.IsCold ? [] : WarmUp.RuntimeSettings,
            .. aesSwitch,
        ];
        Array.ForEach(variables, variable => start.Environment[variable.Name] = variable.Value);
        return new WorkerProcess(start, deadline, cancellation);
    }

    public Slice TimeYardstick(int processor) => Yardstick.Run(processor);
}
