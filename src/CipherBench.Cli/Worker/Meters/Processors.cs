using System.Collections;
using System.Runtime.InteropServices;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>Moves a thread to a chosen processor, so that all the slices of a turn run on the same one.</summary>
/// <remarks>
/// Cores differ: in kind on a hybrid processor, and in their neighbours on a shared host. Left alone, each worker would stay
/// on whichever it started on, and its figures would be that core's. Only Linux is handled.
/// </remarks>
internal static partial class Processors
{
    private const int MaskBytes = 128;

    private static readonly byte[] Allowed = new byte[MaskBytes];
    private static readonly List<int> Numbers = Read();

    /// <summary>
    /// Moves the calling thread, then frees it again, or any thread that a cipher starts would be confined too.
    /// </summary>
    /// <param name="choice">Any number. The same one always gives the same processor.</param>
    public static void MoveTo(int choice)
    {
        if (Numbers.Count > 1)
        {
            Span<byte> one = stackalloc byte[MaskBytes];
            int number = Numbers[choice % Numbers.Count];
            one[number / 8] = (byte)(1 << (number % 8));
            _ = SetAffinity(0, MaskBytes, one);
            _ = SetAffinity(0, MaskBytes, Allowed);
        }
    }

    private static List<int> Read()
    {
        List<int> numbers = [];
        var allowed = new BitArray(OperatingSystem.IsLinux() && GetAffinity(0, MaskBytes, Allowed) == 0 ? Allowed : []);
        for (int number = 0; number < allowed.Length; number++)
        {
            if (allowed[number])
            {
                numbers.Add(number);
            }
        }

        return numbers;
    }

    [LibraryImport("libc", EntryPoint = "sched_getaffinity")]
    private static partial int GetAffinity(int thread, nuint length, Span<byte> mask);

    [LibraryImport("libc", EntryPoint = "sched_setaffinity")]
    private static partial int SetAffinity(int thread, nuint length, ReadOnlySpan<byte> mask);
}
