using System.Runtime.InteropServices;
using System.Text;
using CipherBench.Cli.Commands.Encrypt.Endpoints;

namespace CipherBench.Cli.Commands.Encrypt.Secrets;

/// <summary>
/// Asks for a password without echo. On Unix it uses the terminal itself, so that standard input can carry data.
/// </summary>
internal static class PasswordPrompt
{
    private const int Echo = 0x8;
    private const int DiscardingTypeAhead = 2;

    // A terminal drops what is typed past its line limit, which is 1,024 bytes on macOS.
    private const int LongestPassword = 1000;

    public static byte[] Ask(bool twice, CancellationToken cancellation)
    {
        Func<string, CancellationToken, byte[]> ask = OperatingSystem.IsWindows() ? AskConsole : AskTerminal;
        byte[] password = ask("Password: ", cancellation);
        if (password.Length is 0 or > LongestPassword)
        {
            throw new InputException($"A typed password has 1 to {LongestPassword} bytes. Try again, or use --password-file.");
        }

        return !twice || ask("Password again: ", cancellation).AsSpan().SequenceEqual(password)
            ? password
            : throw new InputException("The two passwords differ. Try again.");
    }

    private static byte[] AskTerminal(string prompt, CancellationToken cancellation)
    {
        using FileStream terminal = OpenTerminal();
        int descriptor = (int)terminal.SafeFileHandle.DangerousGetHandle();

        // Larger than any system's termios. Its fourth field holds the echo flag, and fields have 8 bytes on macOS.
        byte[] saved = new byte[256];
        bool known = GetAttributes(descriptor, saved) == 0;
        byte[] silent = [.. saved];
        MemoryMarshal.Cast<byte, int>(silent.AsSpan())[OperatingSystem.IsMacOS() ? 6 : 3] &= ~Echo;
        if (!known || SetAttributes(descriptor, DiscardingTypeAhead, silent) != 0)
        {
            throw NoTerminal();
        }

        try
        {
            terminal.Write(Encoding.UTF8.GetBytes(prompt));
            return Blocking.Run(() => ReadLine(terminal), cancellation);
        }
        finally
        {
            _ = SetAttributes(descriptor, DiscardingTypeAhead, saved);
            terminal.Write("\n"u8);
        }
    }

    private static FileStream OpenTerminal()
    {
        try
        {
            return new FileStream("/dev/tty", FileMode.Open, FileAccess.ReadWrite, FileShare.ReadWrite, bufferSize: 0);
        }
        catch (Exception cause) when (cause is IOException or UnauthorizedAccessException)
        {
            throw NoTerminal();
        }
    }

    private static byte[] ReadLine(FileStream terminal)
    {
        var line = new List<byte>();
        for (int next = terminal.ReadByte(); next is not ('\n' or '\r'); next = terminal.ReadByte())
        {
            line.Add(next >= 0 ? (byte)next : throw new InputException("No password was entered. Type one, then press Enter."));
        }

        return [.. line];
    }

    private static byte[] AskConsole(string prompt, CancellationToken cancellation)
    {
        if (Console.IsInputRedirected)
        {
            throw NoTerminal();
        }

        Console.Error.Write(prompt);
        var typed = new StringBuilder();
        while (Blocking.Run(() => Console.ReadKey(intercept: true), cancellation) is { Key: not ConsoleKey.Enter } key)
        {
            if (key.Key == ConsoleKey.Backspace)
            {
                typed.Length = Math.Max(0, typed.Length - 1);
            }
            else if (key.KeyChar != '\0')
            {
                typed.Append(key.KeyChar);
            }
        }

        Console.Error.WriteLine();
        return Encoding.UTF8.GetBytes(typed.ToString());
    }

    private static InputException NoTerminal() => new("There is no terminal to ask for a password on. Use --password-file.");

    [DllImport("libc", EntryPoint = "tcgetattr")]
    private static extern int GetAttributes(int descriptor, [Out] byte[] attributes);

    [DllImport("libc", EntryPoint = "tcsetattr")]
    private static extern int SetAttributes(int descriptor, int when, byte[] attributes);
}
