namespace CipherBench.Cli.Commands.Common;

/// <summary>What the process tells a script.</summary>
internal enum ExitCode
{
    Done = 0,

    /// <summary>A failed case, a regression, or data that doesn't decrypt.</summary>
    CheckFailed = 1,

    /// <summary>Bad usage, unreadable input or unwritable output.</summary>
    BadInput = 2,

    Interrupted = 130,
}
