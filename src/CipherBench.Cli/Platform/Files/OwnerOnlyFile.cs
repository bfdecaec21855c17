using System.Runtime.Versioning;
using System.Security.AccessControl;
using System.Security.Principal;

namespace CipherBench.Cli.Platform.Files;

/// <summary>Creates a new, unbuffered file that no other user can open, from its first moment.</summary>
internal static class OwnerOnlyFile
{
    public static FileStream Create(string path)
    {
        if (!OperatingSystem.IsWindows())
        {
            return new FileStream(path, new FileStreamOptions
            {
                Mode = FileMode.CreateNew,
                Access = FileAccess.Write,
                Share = FileShare.None,
                BufferSize = 0,
                UnixCreateMode = UnixFileMode.UserRead | UnixFileMode.UserWrite,
            });
        }

        using var owner = WindowsIdentity.GetCurrent();
        var security = new FileSecurity();
        security.SetAccessRuleProtection(isProtected: true, preserveInheritance: false);
        security.AddAccessRule(new FileSystemAccessRule(owner.User!, FileSystemRights.FullControl, AccessControlType.Allow));
        return Create(path, security);
    }

    /// <summary>Creates the file for the users that an access list names instead.</summary>
    [SupportedOSPlatform("windows")]
    public static FileStream Create(string path, FileSecurity security)
    {
        const FileSystemRights Rights = FileSystemRights.Write | FileSystemRights.Synchronize;
        return new FileInfo(path).Create(FileMode.CreateNew, Rights, FileShare.Delete, bufferSize: 1, FileOptions.None, security);
    }
}
