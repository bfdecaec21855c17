using System.Security.Cryptography;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Platform.Files;
using CipherBench.Cli.Runner.Client;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Runner.Proving;

/// <summary>Checks the output of a worker's timed calls. Each check throws if the plaintext doesn't come back.</summary>
internal static class RoundTrip
{
    /// <summary>Shorter plaintexts can survive encryption by chance.</summary>
    private const int TellingLength = 16;

    /// <summary>Has a worker write the job's ciphertext.</summary>
    public static void Encrypt(IWorker worker, Job job) => StoreOutput(worker, worker.Load(job.In(Direction.Encrypt)), job);

    /// <summary>Has a worker decrypt the job's ciphertext, and compares every byte.</summary>
    public static void Decrypt(IWorker worker, Job job) => CompareOutput(worker, worker.Load(job.In(Direction.Decrypt)), job);

    /// <summary>Gives the same job on the start of its input, with the ciphertext written.</summary>
    public static Job Shorten(IWorker worker, Job job, long length)
    {
        Job shorter = job with { Plaintext = $"{job.Scratch}.{length}", Ciphertext = $"{job.Scratch}.{length}-encrypted" };
        File.WriteAllBytes(shorter.Plaintext, FilePrefix.Read(job.Plaintext, length));
        Encrypt(worker, shorter);
        return shorter;
    }

    /// <summary>Checks the last output of a job that has been timed.</summary>
    public static void CheckLast(RunContext run, IWorker worker, int number, Job job)
    {
        if (job.Case.Direction == Direction.Decrypt)
        {
            CompareOutput(worker, number, job);
            return;
        }

        Job last = job with { Ciphertext = job.Scratch + ".last" };
        StoreOutput(worker, number, last);
        DecryptElsewhere(run, last);
        File.Delete(last.Ciphertext);
    }

    /// <summary>Decrypts a job's ciphertext apart from its worker, which might repeat its own mistake on the way back.</summary>
    /// <remarks>A built-in cipher runs here. A plug-in's code never does, so it gets a fresh worker.</remarks>
    public static void DecryptElsewhere(RunContext run, Job job)
    {
        string reader = ReaderOf(job.Case);
        if (!job.Algorithm.IsBuiltIn)
        {
            BenchmarkCase reading = job.Case with { Provider = reader };
            using IWorker fresh = run.Start(WorkerSetting.Of(reading));
            Decrypt(fresh, job with { Case = reading });
            return;
        }

        Conditions streamed = job.Case.Conditions.With(Condition.Io, job.Case.Io == IoStyle.Sealed ? IoStyle.Sealed : IoStyle.File);
        var cipher = new KeyedCipher(job.Algorithm, reader, job.Key, streamed);
        using var workload = Workload.Create(cipher, Direction.Decrypt, job.Ciphertext, job.Scratch);
        ComparingStream.Require(job.Plaintext, workload.RunInto, run.Cancellation);
    }

    private static string ReaderOf(BenchmarkCase planned)
    {
        CipherAlgorithm algorithm = planned.Cipher.Algorithm;

        // Bouncy Castle's RSA decrypts at an eighth of the speed.
        string usual = algorithm is { IsAsymmetric: true, IsBuiltIn: true } ? ProviderNames.DotNet : algorithm.DefaultProvider.Name;
        bool canRead = algorithm.IsBuiltIn || PlanChecks.ObstacleTo(planned with { Provider = usual }) is null;
        return canRead ? usual : planned.Provider;
    }

    private static void StoreOutput(IWorker worker, int number, Job job)
    {
        worker.WriteOutput(number, job.Ciphertext);

        // A cipher that only copies would pass the round trip, and top every chart.
        byte[] opening = FilePrefix.Read(job.Plaintext, 4 * TellingLength);
        if (opening.Length >= TellingLength && FilePrefix.Read(job.Ciphertext, 1024).AsSpan().IndexOf(opening) >= 0)
        {
            throw new CryptographicException("Its ciphertext is the plaintext, unchanged.");
        }
    }

    private static void CompareOutput(IWorker worker, int number, Job job)
    {
        string path = job.Scratch + ".decrypted";
        worker.WriteOutput(number, path);
        using var decrypted = new FileStream(
            path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0, FileOptions.DeleteOnClose);
        ComparingStream.Require(job.Plaintext, decrypted.CopyTo, CancellationToken.None);
    }
}
