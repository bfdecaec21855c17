using System.ComponentModel;
using System.Diagnostics;
using System.Text;

namespace CipherBench.Cli.Platform.Processes;

/// <summary>How a short program ended, and what it printed.</summary>
internal sealed record ProgramRun(bool Succeeded, string Output, string Errors)
{
    /// <summary>Runs a program with no input. One that can't start or that overruns has failed.</summary>
    public static ProgramRun Of(ProcessStartInfo start, TimeSpan deadline)
    {
        start.RedirectStandardInput = start.RedirectStandardOutput = start.RedirectStandardError = true;
        start.StandardOutputEncoding = start.StandardErrorEncoding = Encoding.UTF8;
        try
        {
            using Process process = Process.Start(start)!;
            using StreamReader output = process.StandardOutput;
            using StreamReader errors = process.StandardError;
            process.StandardInput.Close();
            Task<string[]> texts = Task.WhenAll(output.ReadToEndAsync(), errors.ReadToEndAsync());
            if (!texts.Wait(deadline) || !process.WaitForExit(deadline))
            {
                process.Kill(entireProcessTree: true);
                return new ProgramRun(false, "", $"It didn't end in {deadline.TotalSeconds:0} s.");
            }

            return new ProgramRun(process.ExitCode == 0, texts.Result[0], texts.Result[1]);
        }
        catch (Win32Exception cause)
        {
            return new ProgramRun(false, "", cause.Message);
        }
    }
}
