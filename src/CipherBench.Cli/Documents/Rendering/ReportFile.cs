using System.Text;
using CipherBench.Cli.Storage;

namespace CipherBench.Cli.Documents.Rendering;

/// <summary>Replaces one file of a report. One that shows a user's own data is its owner's alone from the first byte.</summary>
internal static class ReportFile
{
    public static void Write(string path, string text, bool ownerOnly) => Write(path, Encoding.UTF8.GetBytes(text), ownerOnly);

    public static void Write(string path, ReadOnlySpan<byte> content, bool ownerOnly)
    {
        if (!ownerOnly)
        {
            AtomicFile.Write(path, content);
            return;
        }

        try
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(path))!);
            using var file = new AtomicFile(path, ownerOnly: true);
            file.Stream.Write(content);
            file.Commit(overwrite: true);
        }
        catch (Exception cause) when (InputException.IsWriteFailure(cause))
        {
            throw InputException.Unwritable($"'{path}'", cause, AtomicFile.Remedy);
        }
    }
}
