using System.Runtime.InteropServices;

namespace CipherBench.Cli.Commands.Common;

/// <summary>Turns Ctrl+C, Ctrl+Break, a closed terminal and a polite kill into cancellation, so as to clean up.</summary>
/// <remarks>
/// Work that is blocked, say on a silent pipe, can't notice. The process then ends after a grace period or at a second
/// signal, and what must be cleaned up even so is registered on the token.
/// </remarks>
internal sealed class Interruption : IDisposable
{
    // SIGXFSZ and SIG_IGN, on Linux and macOS alike.
    private const int FileTooLarge = 25;
    private const nint Ignore = 1;

    private static readonly TimeSpan Grace = TimeSpan.FromSeconds(10);

    private readonly CancellationTokenSource _source = new();
    private readonly TaskCompletionSource _cleanedUp = new();
    private readonly PosixSignalRegistration[] _registrations;

    public Interruption()
    {
        PosixSignal[] signals = [PosixSignal.SIGINT, PosixSignal.SIGQUIT, PosixSignal.SIGTERM, PosixSignal.SIGHUP];
        _registrations = [.. signals.Select(signal => PosixSignalRegistration.Create(signal, Handle))];
        if (!OperatingSystem.IsWindows())
        {
            // A write past the limit on file size then fails, here and in workers, where it would have killed the process.
            SetSignalHandler(FileTooLarge, Ignore);
        }
    }

    public CancellationToken Token => _source.Token;

    public void Dispose()
    {
        _cleanedUp.SetResult();
        Array.ForEach(_registrations, registration => registration.Dispose());
    }

    [DllImport("libc", EntryPoint = "signal")]
    private static extern nint SetSignalHandler(int signal, nint handler);

    private void Handle(PosixSignalContext context)
    {
        context.Cancel = true;
        TimeSpan wait = _source.IsCancellationRequested ? TimeSpan.Zero : Grace;
        _ = Task.Delay(wait).ContinueWith(_ => Environment.Exit((int)ExitCode.Interrupted), TaskScheduler.Default);
        _source.Cancel();

        // When its console closes or the system shuts down, Windows ends the process as soon as this handler returns.
        if (OperatingSystem.IsWindows() && context.Signal is PosixSignal.SIGHUP or PosixSignal.SIGTERM)
        {
            _cleanedUp.Task.Wait(Grace);
        }
    }
}
