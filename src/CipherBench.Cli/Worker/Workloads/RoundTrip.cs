using System.Security.Cryptography;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Platform.Files;
using CipherBench.Cli.Platform.Streams;

namespace CipherBench.Cli.Worker.Workloads;

/// <summary>Proves with the timed workloads that a cipher gives its plaintext back. Each check throws if it doesn't.</summary>
internal static class RoundTrip
{
    /// <summary>Shorter plaintexts can survive encryption by chance.</summary>
    private const int TellingLength = 16;

    /// <summary>Does both halves, and gives the length of the ciphertext.</summary>
    public static long Prove(KeyedCipher cipher, string plaintextPath, string ciphertextPath, string scratch)
    {
        Encrypt(cipher, plaintextPath, ciphertextPath, scratch);
        Decrypt(cipher, plaintextPath, ciphertextPath, scratch);
        return new FileInfo(ciphertextPath).Length;
    }

    public static void Encrypt(KeyedCipher cipher, string plaintextPath, string ciphertextPath, string scratch)
    {
        using var workload = Workload.Create(cipher, Direction.Encrypt, plaintextPath, scratch);
        Store(workload.RunInto, plaintextPath, ciphertextPath);
    }

    public static void Decrypt(KeyedCipher cipher, string plaintextPath, string ciphertextPath, string scratch)
    {
        using var workload = Workload.Create(cipher, Direction.Decrypt, ciphertextPath, scratch);
        Compare(workload.RunInto, plaintextPath);
    }

    /// <summary>Checks the last output of a workload that has been timed.</summary>
    public static void CheckLast(KeyedCipher cipher, Workload timed, Direction direction, string plaintextPath, string scratch)
    {
        if (direction == Direction.Decrypt)
        {
            Compare(timed.WriteLastOutput, plaintextPath);
            return;
        }

        string last = scratch + ".last";
        Store(timed.WriteLastOutput, plaintextPath, last);
        Decrypt(cipher, plaintextPath, last, scratch);
        File.Delete(last);
    }

    private static void Store(Action<Stream> encrypt, string plaintextPath, string ciphertextPath)
    {
        using (var ciphertext = new FileStream(ciphertextPath, FileMode.Create, FileAccess.Write, FileShare.Read, bufferSize: 0))
        {
            encrypt(ciphertext);
        }

        RequireChanged(plaintextPath, ciphertextPath);
    }

    public static void RequireChanged(string plaintextPath, string ciphertextPath)
    {
        if (ShowsPlaintext(plaintextPath, ciphertextPath))
        {
            throw new CryptographicException("Its ciphertext is the plaintext, unchanged.");
        }
    }

    public static void Compare(Action<Stream> decrypt, string plaintextPath)
    {
        using var comparer = new ComparingStream(plaintextPath);
        decrypt(comparer);
        if (!comparer.MatchedAll)
        {
            throw new CryptographicException("Decrypting its ciphertext doesn't give the plaintext back.");
        }
    }

    // A cipher that only copies would pass the round trip, and top every chart.
    private static bool ShowsPlaintext(string plaintextPath, string ciphertextPath)
    {
        byte[] opening = FilePrefix.Read(plaintextPath, 4 * TellingLength);
        return opening.Length >= TellingLength && FilePrefix.Read(ciphertextPath, 1024).AsSpan().IndexOf(opening) >= 0;
    }

    private sealed class ComparingStream(string path) : WriteOnlyStream
    {
        private readonly FileStream _expected = new(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite);
        private readonly byte[] _buffer = new byte[64 * 1024];
        private bool _differs;

        public bool MatchedAll => !_differs && _expected.ReadByte() < 0;

        public override void Write(ReadOnlySpan<byte> buffer)
        {
            while (!buffer.IsEmpty && !_differs)
            {
                int read = _expected.Read(_buffer, 0, Math.Min(_buffer.Length, buffer.Length));
                _differs = read == 0 || !buffer[..read].SequenceEqual(_buffer.AsSpan(0, read));
                buffer = buffer[read..];
            }
        }

        public override void Flush()
        {
        }

        protected override void Dispose(bool disposing)
        {
            _expected.Dispose();
            base.Dispose(disposing);
        }
    }
}
