using System.Diagnostics;
using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Filters;
using BenchmarkDotNet.Loggers;
using BenchmarkDotNet.Running;
using CipherBench.Cli.Inputs;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Providers;
using CipherBench.Cli.Worker;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Workloads;
using MathNet.Numerics.Statistics;

namespace CipherBench.Benchmarks.MethodChecks;

/// <summary>Sets the sweep's figures beside what is known, or measured in another way.</summary>
internal sealed class AccuracyChecks(Tool tool)
{
    /// <summary>Times ciphers with known costs, beside a plain loop that is long enough to meet all of them.</summary>
    public void KnownCosts(string name)
    {
        Environment.SetEnvironmentVariable("CIPHERBENCH_TEST_KNOWN_COSTS", "1");
        CipherCatalog catalog = ToolCatalog.Load([tool.TestCiphers()]);
        Sweep sweep = tool.Sweep(name, $"{Tool.InMemory} -s 64 -a steady,stalling,allocating --assembly", tool.TestCiphers());
        foreach (CaseResult result in sweep.Results.Cases)
        {
            Console.WriteLine($"{result.Algorithm}: the sweep {result.MedianNs:0} ns; a plain loop {LoopNs(catalog[result.Algorithm]):0} ns");
        }
    }

    /// <summary>Times long calls whole and in pieces, by turns.</summary>
    public static void Pieces()
    {
        using var workspace = new Workspace();
        string input = workspace.PathOf(BenchmarkInput.Generated(ContentKind.Random, 4 * ByteSize.MB), default);
        foreach (string pair in (string[])["aes/dotnet", "3des/dotnet", "blowfish/bouncycastle", "chacha20/tuned"])
        {
            foreach (IoStyle io in (IoStyle[])[IoStyle.Memory, IoStyle.File])
            {
                CipherAlgorithm algorithm = CipherCatalog.BuiltIn[pair.Split('/')[0]];
                Conditions conditions = Conditions.Default.With(Condition.Io, io);
                var cipher = new KeyedCipher(algorithm, pair.Split('/')[1], algorithm.GenerateKey(), conditions);
                using var workload = Workload.Create(cipher, Direction.Encrypt, input, scratch: "");
                double ratio = PiecesOverWhole(new LoadedCase(cipher, workload, 4 * ByteSize.MB, new SliceMeter()), 4 * ByteSize.MB);
                Console.WriteLine($"{pair}, 4 MB, io {Names.Of(io)}: the pieces over the whole call {ratio:0.000}");
            }
        }
    }

    // The machine drifts while BenchmarkDotNet runs, so a sweep on either side stands for the sweep.
    public void Agreement()
    {
        string[] ciphers = ["aes-256", "blowfish-448"];
        Sweep Run(string when) => tool.Sweep($"agreement-{when}", $"{Tool.InMemory} -s 1KB,1MB -a {string.Join(',', ciphers)}");

        Sweep before = Run("before");
        IConfig config = ManualConfig.CreateEmpty().AddLogger(NullLogger.Instance).WithArtifactsPath(tool.Folder)
            .WithBuildTimeout(TimeSpan.FromMinutes(10))
            .AddFilter(new SimpleFilter(benchmark =>
                SweepResults.CaseOf(benchmark) is { Direction: Direction.Encrypt } planned && ciphers.Contains(planned.Cipher.Name)));
        CaseResult[] independent = [.. BenchmarkRunner.Run<MemoryBenchmarks>(config).Reports.Select(SweepResults.Of)];
        Sweep after = Run("after");
        foreach (CaseResult result in independent)
        {
            double[] ours = [.. new[] { before, after }.Select(run => run.Results.Cases.Single(one => one.Key == result.Key).MedianNs!.Value)];
            Console.WriteLine(
                $"{result.Title} {result.Input}: BenchmarkDotNet {result.MedianNs:0} ns; the sweep {ours[0]:0} before "
                + $"and {ours[1]:0} after; ratio {ours.Average() / result.MedianNs:0.000}");
        }
    }

    /// <summary>Gives a call's mean time over a second, less any wait for the processor.</summary>
    private static double LoopNs(CipherAlgorithm algorithm)
    {
        using CryptoService service = algorithm.CreateService(algorithm.GenerateKey());
        byte[] plaintext = new byte[64];
        byte[] message = new byte[64];
        double ns = 0;
        foreach (double seconds in (double[])[0.5, 1])
        {
            long calls = 0;
            ThreadClock? before = ThreadClock.Read();
            var clock = Stopwatch.StartNew();
            for (; clock.Elapsed.TotalSeconds < seconds; calls++)
            {
                service.Encrypt(plaintext, message);
            }

            ns = ((ThreadClock.Read()?.CpuNs - before?.CpuNs) ?? clock.Elapsed.TotalNanoseconds) / calls;
        }

        return ns;
    }

    private static double PiecesOverWhole(LoadedCase loaded, long length)
    {
        const double PieceNs = 2e5;
        const int Unit = 8192;
        List<double> ratios = [];
        for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 1.5 || ratios.Count < 9;)
        {
            double whole = loaded.Time(new TimingRequest(Calls: 1)).Ns;
            int pieceBytes = Unit * (int)Math.Max(1, Math.Round(length * PieceNs / whole / Unit));
            ratios.Add(loaded.Time(new TimingRequest(Calls: 1) { PieceBytes = pieceBytes }).Ns / whole);
        }

        return ratios.Median();
    }
}
