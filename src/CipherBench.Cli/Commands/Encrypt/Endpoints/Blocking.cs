namespace CipherBench.Cli.Commands.Encrypt.Endpoints;

/// <summary>
/// Runs calls that can't be cancelled, such as a read from a silent pipe, on a thread that Ctrl+C can abandon.
/// </summary>
internal static class Blocking
{
    public static Task Start(Action work) =>
        Task.Factory.StartNew(work, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);

    public static T Run<T>(Func<T> work, CancellationToken cancellation) => Task.Factory
        .StartNew(work, cancellation, TaskCreationOptions.LongRunning, TaskScheduler.Default)
        .WaitAsync(cancellation).GetAwaiter().GetResult();

    /// <summary>Opens what already exists, unbuffered. A named pipe waits for its other end.</summary>
    public static FileStream Open(string path, FileAccess access, CancellationToken cancellation) =>
        Run(() => new FileStream(path, FileMode.Open, access, FileShare.ReadWrite, bufferSize: 0), cancellation);
}
