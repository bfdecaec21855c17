using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Platform;

/// <summary>A folder that this run alone writes to, until it is disposed.</summary>
internal sealed class OutputFolder : IDisposable
{
    private const string LockName = ".cipherbench.lock";

    private readonly FileStream _lock;

    private OutputFolder(string path, FileStream held) => (Path, _lock) = (path, held);

    public string Path { get; }

    /// <summary>Creates and locks the folder, or gives null if another run holds it.</summary>
    public static OutputFolder? TryClaim(string path)
    {
        string lockPath = System.IO.Path.Combine(path, LockName);
        try
        {
            Disk.CreateFolder(path);
            var held = new FileStream(
                lockPath, FileMode.OpenOrCreate, FileAccess.Write, FileShare.None, bufferSize: 0, FileOptions.DeleteOnClose);
            return new OutputFolder(path, held);
        }
        catch (IOException) when (File.Exists(lockPath))
        {
            return null;
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            throw new InputException(
                $"The folder '{path}' can't be written: {cause.Message.TrimEnd('.')}. Choose another with -o.", cause);
        }
    }

    public string PathOf(string name) => System.IO.Path.Combine(Path, name);

    public void Dispose() => _lock.Dispose();
}
