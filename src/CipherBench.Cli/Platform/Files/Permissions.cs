using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Security.AccessControl;
using Microsoft.Win32.SafeHandles;

namespace CipherBench.Cli.Platform.Files;

/// <summary>Keeps what replaces a file from being open to more users than the file was.</summary>
internal static class Permissions
{
    private const UnixFileMode Owner = UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute;
    private const UnixFileMode Group = UnixFileMode.GroupRead | UnixFileMode.GroupWrite | UnixFileMode.GroupExecute;
    private const UnixFileMode Others = UnixFileMode.OtherRead | UnixFileMode.OtherWrite | UnixFileMode.OtherExecute;
    private const uint SameOwner = uint.MaxValue;
    private const int LongestAccessList = 64 * 1024;

    private static readonly byte[] AccessListName = FileIdentity.ToNative("system.posix_acl_access");

    /// <summary>Creates a new, unbuffered file with the permissions of an existing one.</summary>
    public static FileStream CreateLike(string existing, string path)
    {
        if (OperatingSystem.IsWindows())
        {
            return OwnerOnlyFile.Create(path, new FileInfo(existing).GetAccessControl(AccessControlSections.Access));
        }

        UnixFileMode mode = File.GetUnixFileMode(existing) & (Owner | Group | Others);
        FileStream file = OwnerOnlyFile.Create(path);

        // Under another group or access list, the same mode would let other people in.
        bool hasSameUsers = CopyOwner(existing, file.SafeFileHandle) && CopyAccessList(existing, file.SafeFileHandle);
        try
        {
            File.SetUnixFileMode(file.SafeFileHandle, hasSameUsers ? mode : mode & Owner);
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            // A file system such as FAT gives every file the same mode.
        }

        return file;
    }

    /// <summary>
    /// Closes every file that this process goes on to create to the users who can't read an existing one. That serves a
    /// report, whose earlier files are deleted first, and whose charts may get new names.
    /// </summary>
    public static void LimitNewFilesTo(string existing)
    {
        if (OperatingSystem.IsWindows() || FileIdentity.Of(existing) is null)
        {
            return;
        }

        UnixFileMode mode = File.GetUnixFileMode(existing);
        UnixFileMode closed = SetCreationMask(Group | Others) & (Owner | Group | Others);
        closed |= mode.HasFlag(UnixFileMode.GroupRead) ? UnixFileMode.None : Group;
        closed |= mode.HasFlag(UnixFileMode.OtherRead) ? UnixFileMode.None : Others;
        _ = SetCreationMask(closed);
    }

    /// <summary>Tells whether the group was kept. Only root can also keep another user as the owner.</summary>
    [UnsupportedOSPlatform("windows")]
    private static bool CopyOwner(string existing, SafeFileHandle file) =>
        FileIdentity.OwnerOf(existing) is (uint user, uint group)
        && (ChangeOwner(file, user, group) == 0 || ChangeOwner(file, SameOwner, group) == 0);

    private static bool CopyAccessList(string existing, SafeFileHandle file)
    {
        if (!OperatingSystem.IsLinux())
        {
            return true;
        }

        byte[] list = new byte[LongestAccessList];
        nint length = GetAttribute(FileIdentity.ToNative(existing), AccessListName, list, list.Length);
        if (length > 0)
        {
            return SetAttribute(file, AccessListName, list, length, flags: 0) == 0;
        }

        // The new file may have inherited a list from its folder.
        _ = RemoveAttribute(file, AccessListName);
        return true;
    }

    [DllImport("libc", EntryPoint = "umask")]
    private static extern UnixFileMode SetCreationMask(UnixFileMode mask);

    [DllImport("libc", EntryPoint = "fchown")]
    private static extern int ChangeOwner(SafeFileHandle file, uint user, uint group);

    [DllImport("libc", EntryPoint = "getxattr")]
    private static extern nint GetAttribute(byte[] path, byte[] name, [Out] byte[] value, nint size);

    [DllImport("libc", EntryPoint = "fsetxattr")]
    private static extern int SetAttribute(SafeFileHandle file, byte[] name, byte[] value, nint size, int flags);

    [DllImport("libc", EntryPoint = "fremovexattr")]
    private static extern int RemoveAttribute(SafeFileHandle file, byte[] name);
}
