using System.Diagnostics;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform.Files;
using CipherBench.Cli.Providers.Verification;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Worker;

/// <summary>What comes before any timing: the provider's known answers, a projection of its cost, and the proof.</summary>
internal static class Preparation
{
    private const long FirstProbe = 128;
    private const long LargestProbe = 4 * ByteSize.MB;
    private const double TellingSeconds = 0.02;

    private static readonly TimeSpan SecondOpinion = TimeSpan.FromSeconds(0.7);

    /// <summary>Checks the provider, then times ever longer prefixes until one is long enough to scale up from.</summary>
    public static Projection Probe(KeyedCipher cipher, Job job, double budgetSeconds)
    {
        Admission.Require(cipher.Algorithm, cipher.Provider, cipher.Key);
        using CryptoService service = cipher.CreateService();
        long length = new FileInfo(job.Plaintext).Length;
        byte[] data = FilePrefix.Read(job.Plaintext, LargestProbe);
        int size = (int)Math.Min(FirstProbe, data.Length);

        Time(service, data.AsMemory(0, size), length);
        Projection best = Time(service, data.AsMemory(0, size), length);
        while (size < data.Length && (best.EncryptSeconds + best.DecryptSeconds) * size / length < TellingSeconds)
        {
            size = Math.Min(size * 4, data.Length);
            best = Time(service, data.AsMemory(0, size), length);
        }

        // Young code is several times slower than it will be, so a case isn't skipped before it has been optimised.
        var clock = Stopwatch.StartNew();
        do
        {
            Projection next = Time(service, data.AsMemory(0, size), length);
            best = new(Math.Min(best.EncryptSeconds, next.EncryptSeconds), Math.Min(best.DecryptSeconds, next.DecryptSeconds));
        }
        while (Math.Max(best.CostOf(Direction.Encrypt), best.CostOf(Direction.Decrypt)) > budgetSeconds
            && clock.Elapsed < SecondOpinion);

        return best;
    }

    /// <summary>Does one half of the round trip. Each half may have a process of its own, for its peak memory.</summary>
    public static void Prove(KeyedCipher cipher, Job job)
    {
        if (job.Direction == Direction.Encrypt)
        {
            RoundTrip.Encrypt(cipher, job.Plaintext, job.Ciphertext, job.Scratch);
        }
        else
        {
            RoundTrip.Decrypt(cipher, job.Plaintext, job.Ciphertext, job.Scratch);
        }

        File.Delete(job.Scratch);
    }

    private static Projection Time(CryptoService service, ReadOnlyMemory<byte> plaintext, long fullLength)
    {
        byte[] message = [];
        double encrypting = Seconds(() => message = service.Encrypt(plaintext.Span));
        double decrypting = Seconds(() => service.Decrypt(message));

        // By ciphertext, since RSA pays for a whole block however little is in it.
        double scale = service.Algorithm.IsAsymmetric
            ? (double)service.GetCiphertextLength(fullLength) / Math.Max(1, message.Length)
            : (fullLength + 1.0) / (plaintext.Length + 1);
        return new Projection(encrypting, decrypting).Times(scale);
    }

    // Less any wait for the processor, or a busy machine would skip cases that an idle one runs.
    private static double Seconds(Action work)
    {
        (ThreadClock? before, long start) = (ThreadClock.Read(), Stopwatch.GetTimestamp());
        work();
        double elapsed = Stopwatch.GetElapsedTime(start).TotalNanoseconds;
        return (elapsed - (ThreadClock.Read()?.LostSince(before!.Value, elapsed) ?? 0)) / 1e9;
    }
}
