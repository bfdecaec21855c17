using System.Diagnostics;
using BenchmarkDotNet.Attributes;
using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Inputs;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner.Proving;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Benchmarks;

/// <summary>Both directions of one of the sweep's workloads, for each of its symmetric ciphers.</summary>
[SweepTable]
public abstract class CipherBenchmarks : IDisposable
{
    /// <summary>Starts the line on which a benchmark's process tells its peak memory and its ciphertext's length.</summary>
    internal const string FootprintMarker = "// Footprint: ";

    private Workspace? _workspace;
    private Workload? _workload;
    private long _ciphertextBytes;

    /// <summary>Gets each cipher on its default provider, and the recommended ones on all of theirs.</summary>
    public static IEnumerable<string> Contenders =>
        from cipher in SweepRequest.DefaultCiphers(CipherCatalog.BuiltIn)
        where !cipher.Algorithm.IsAsymmetric
        from provider in cipher.Algorithm.Providers.Take(cipher.Standing.Level == StandingLevel.Recommended ? int.MaxValue : 1)
        where provider.UnavailableReason is null
        select $"{cipher.Name}/{provider.Name}";

    /// <summary>Gets or sets the cipher and provider, as in "aes-256/dotnet".</summary>
    [ParamsSource(nameof(Contenders))]
    public string Contender { get; set; } = "";

    /// <summary>Gets or sets the input's size, as in "1MB".</summary>
    public abstract string Size { get; set; }

    /// <summary>Proves the round trip, and sets up encryption.</summary>
    [GlobalSetup(Target = nameof(Encrypt))]
    public void SetUpEncryption() => SetUp(Direction.Encrypt);

    /// <summary>Proves the round trip, and sets up decryption.</summary>
    [GlobalSetup(Target = nameof(Decrypt))]
    public void SetUpDecryption() => SetUp(Direction.Decrypt);

    /// <summary>Encrypts the input.</summary>
    [Benchmark]
    public long Encrypt() => _workload!.Run();

    /// <summary>Decrypts the input's ciphertext.</summary>
    [Benchmark]
    public long Decrypt() => _workload!.Run();

    /// <summary>Removes the files.</summary>
    [GlobalCleanup]
    public void Dispose()
    {
        Console.WriteLine($"{FootprintMarker}{PeakMemory.Read()} {_ciphertextBytes}");
        _workload?.Dispose();
        _workspace?.Dispose();
        GC.SuppressFinalize(this);
    }

    /// <summary>Gives the sweep's case for a benchmark.</summary>
    internal static BenchmarkCase CaseOf(Type benchmarks, string contender, string size, Direction direction) => new(
        CipherChoice.Parse(contender.Split('/')[0], CipherCatalog.BuiltIn),
        contender.Split('/')[1],
        direction,
        BenchmarkInput.Generated(ContentKind.Random, ByteSize.Parse(size)),
        Conditions.Default.With(
            Condition.Io, benchmarks.IsAssignableTo(typeof(MemoryBenchmarks)) ? IoStyle.Memory : IoStyle.File));

    private void SetUp(Direction direction)
    {
        BenchmarkCase planned = CaseOf(GetType(), Contender, Size, direction);
        (CipherAlgorithm algorithm, int keyBits) = planned.Cipher;
        var cipher = new KeyedCipher(algorithm, planned.Provider, algorithm.GenerateKey(keyBits), planned.Conditions);
        _workspace = new Workspace();
        string plaintext = _workspace.PathOf(planned.Input, default);
        (string ciphertext, string scratch) = (plaintext + ".encrypted", plaintext + ".scratch");

        var clock = Stopwatch.StartNew();
        using (var encryption = Workload.Create(cipher, Direction.Encrypt, plaintext, scratch))
        using (FileStream file = File.Create(ciphertext))
        {
            encryption.RunInto(file);
            _ciphertextBytes = file.Length;
        }

        using (var decryption = Workload.Create(cipher, Direction.Decrypt, ciphertext, scratch))
        {
            ComparingStream.Require(plaintext, decryption.RunInto, CancellationToken.None);
        }

        _workload = Workload.Create(cipher, direction, direction == Direction.Encrypt ? plaintext : ciphertext, scratch);

        // A pilot on young code would choose too few calls for an iteration.
        while (clock.Elapsed < TimeSpan.FromSeconds(1))
        {
            _workload.Run();
        }
    }
}

/// <summary>A new service streams a real file, like <c>sweep --io file</c>. This is what runs by default.</summary>
public class FileBenchmarks : CipherBenchmarks
{
    /// <inheritdoc/>
    [Params("1KB", "100KB", "1MB", "10MB", "100MB")]
    public override string Size { get; set; } = "";
}

/// <summary>The cipher alone, like <c>sweep --io memory</c>.</summary>
public class MemoryBenchmarks : CipherBenchmarks
{
    /// <inheritdoc/>
    [Params("1KB", "1MB")]
    public override string Size { get; set; } = "";
}
