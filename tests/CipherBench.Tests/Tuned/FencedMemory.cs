using System.Runtime.InteropServices;

namespace CipherBench.Tests.Tuned;

/// <summary>Random bytes between two pages that can't be touched. A read of either page ends the process.</summary>
internal sealed unsafe class FencedMemory : IDisposable
{
    // A whole number of pages on every processor.
    private const int Size = 64 * 1024;

    // Linux's values.
    private const int NoAccess = 0;
    private const int ReadAndWrite = 3;
    private const int PrivateAndAnonymous = 0x22;

    private readonly byte* _mapping;
    private readonly bool _atEnd;

    /// <param name="random">Gives the bytes.</param>
    /// <param name="atEnd">Whether spans end at the second fence. Otherwise they start at the first.</param>
    public FencedMemory(Random random, bool atEnd)
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Memory is fenced with Linux's system calls.");
        _atEnd = atEnd;
        _mapping = Map(null, 3 * Size, NoAccess, PrivateAndAnonymous, -1, 0);
        Assert.Equal(0, Protect(_mapping + Size, Size, ReadAndWrite));
        random.NextBytes(Take(Size));
    }

    public Span<byte> Take(int length)
    {
        var whole = new Span<byte>(_mapping + Size, Size);
        return _atEnd ? whole[^length..] : whole[..length];
    }

    public void Dispose() => Assert.Equal(0, Unmap(_mapping, 3 * Size));

    [DllImport("libc", EntryPoint = "mmap")]
    private static extern byte* Map(byte* address, nuint length, int protection, int flags, int file, nint offset);

    [DllImport("libc", EntryPoint = "mprotect")]
    private static extern int Protect(byte* address, nuint length, int protection);

    [DllImport("libc", EntryPoint = "munmap")]
    private static extern int Unmap(byte* address, nuint length);
}
