using System.Security.Cryptography;
using System.Text;

namespace CipherBench.Cli.Platform.Files;

/// <summary>A file that appears whole or not at all: it is written beside its place, then renamed into it.</summary>
/// <remarks>Unless it is for its owner only, it takes the permissions of the file that it replaces.</remarks>
internal sealed class AtomicFile : IDisposable
{
    public const string Remedy = "Check the path and the free space; no partial file was left.";

    private const int MovesToTry = 20;

    private static readonly TimeSpan BetweenMoves = TimeSpan.FromMilliseconds(50);

    private readonly string _path;
    private readonly string _temporaryPath;
    private readonly FileStream _stream;

    public AtomicFile(string path, bool ownerOnly = false)
    {
        _path = Path.GetFullPath(path);
        _temporaryPath = Path.Combine(
            Path.GetDirectoryName(_path) ?? _path, $".cipherbench-{RandomNumberGenerator.GetHexString(12, lowercase: true)}.tmp");

        // Unbuffered, so that a full disk fails the write and not the clean-up. Windows must be allowed to
        // delete the file while an abandoned write still holds it.
        _stream = ownerOnly ? OwnerOnlyFile.Create(_temporaryPath)
            : IsFile(_path) ? Permissions.CreateLike(_path, _temporaryPath)
            : new FileStream(_temporaryPath, FileMode.CreateNew, FileAccess.Write, FileShare.Delete, bufferSize: 0);
    }

    public FileStream Stream => _stream;

    /// <summary>Replaces a file with UTF-8 text.</summary>
    public static void Write(string path, string text, bool ownerOnly = false) =>
        Write(path, Encoding.UTF8.GetBytes(text), ownerOnly);

    /// <summary>Replaces a file. If its folder was deleted during the run, it is made again, so that no work is lost.</summary>
    public static void Write(string path, ReadOnlySpan<byte> content, bool ownerOnly = false)
    {
        try
        {
            Disk.CreateFolder(Path.GetDirectoryName(Path.GetFullPath(path))!);
            using var file = new AtomicFile(path, ownerOnly);
            file.Stream.Write(content);
            try
            {
                file.Commit(overwrite: true);
            }
            catch (Exception cause) when (!ownerOnly && file.IsHeldOpen(cause))
            {
                // A reader that stays forbids the rename, but most allow writing. The copy has shown that there is room.
                using var held = new FileStream(path, FileMode.Open, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete);
                held.Write(content);
                held.SetLength(content.Length);
                held.Flush(flushToDisk: true);
            }
        }
        catch (Exception cause) when (InputException.IsWriteFailure(cause))
        {
            throw InputException.Unwritable($"'{path}'", cause, Remedy);
        }
    }

    /// <summary>Puts the file in its place. Its content and name are then on disk, so its source may be deleted.</summary>
    public void Commit(bool overwrite)
    {
        Disk.Flush(_stream.SafeFileHandle);
        _stream.Dispose();
        Rename(overwrite);
        Disk.FlushFolder(Path.GetDirectoryName(_path)!);
    }

    /// <summary>Discards the file unless it was committed.</summary>
    public void Dispose()
    {
        _stream.Dispose();
        if (File.Exists(_temporaryPath))
        {
            File.Delete(_temporaryPath);
        }
    }

    // On Unix, File.Exists is also true of a device, and of a link that leads nowhere.
    private static bool IsFile(string path) =>
        OperatingSystem.IsWindows() ? File.Exists(path) : FileIdentity.Of(path)?.Kind == FileKind.Regular;

    private void Rename(bool overwrite)
    {
        for (int move = 1; ; move++)
        {
            try
            {
                File.Move(_temporaryPath, _path, overwrite);
                return;
            }
            catch (Exception cause) when (overwrite && move < MovesToTry && IsHeldOpen(cause))
            {
                Thread.Sleep(BetweenMoves);
            }
        }
    }

    /// <summary>Windows refuses to replace a file that is open, if only for a moment in a virus scanner.</summary>
    private bool IsHeldOpen(Exception cause) => OperatingSystem.IsWindows() && File.Exists(_path)
        && (cause is UnauthorizedAccessException || InputException.IsInUse(cause));
}
