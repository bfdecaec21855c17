using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Worker;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Tool.Tests.Worker;

public sealed class LoadedCaseTests : IDisposable
{
    private readonly TempFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Theory]
    [InlineData("aes", "memory", 300_001)]
    [InlineData("aes", "file", 300_001)]
    [InlineData("blowfish-cfb8", "memory", 65_536)]
    [InlineData("chacha20", "memory", 262_144)]
    [InlineData("twofish-ctr", "file", 262_144)]
    [InlineData("aes-gcm", "sealed", 4_200_000)]
    [InlineData("rsa", "memory", 950)]
    public void A_call_in_pieces_adds_up_to_the_whole_call_and_gives_the_same_message(string name, string io, int length)
    {
        CipherAlgorithm algorithm = CipherCatalog.BuiltIn[name];
        byte[] key = algorithm.GenerateKey();
        byte[] plaintext = new byte[length];
        new Random(length).NextBytes(plaintext);
        var inPieces = new TimingRequest(Calls: 2) { PieceBytes = algorithm.IsAsymmetric ? 1 : 8192 };

        LoadedCase encrypting = Load(algorithm, key, io, Direction.Encrypt, _folder.Write("plain", plaintext));
        Timing encrypted = encrypting.Time(inPieces);
        encrypting.WriteOutput(_folder.PathOf("encrypted"));
        LoadedCase decrypting = Load(algorithm, key, io, Direction.Decrypt, _folder.PathOf("encrypted"));
        Timing decrypted = decrypting.Time(inPieces);
        decrypting.WriteOutput(_folder.PathOf("in-pieces"));
        Load(algorithm, key, io, Direction.Decrypt, _folder.PathOf("encrypted")).WriteOutput(_folder.PathOf("whole"));

        Assert.All([encrypted, decrypted], timing =>
        {
            Assert.InRange(timing.Slices.Count, 8, 100);
            Assert.Equal(2, timing.Calls, 1e-9);
        });
        Assert.Equal(2 * length, decrypted.Bytes);
        Assert.True(plaintext.SequenceEqual(File.ReadAllBytes(_folder.PathOf("in-pieces"))));
        Assert.True(plaintext.SequenceEqual(File.ReadAllBytes(_folder.PathOf("whole"))));
    }

    [Fact]
    public void Every_caller_makes_every_call()
    {
        LoadedCase loaded =
            Load(AesGcmCryptoService.Definition, new byte[32], "memory", Direction.Encrypt, _folder.Write("plain", new byte[200]));

        Timing timing = loaded.Time(new TimingRequest(Calls: 50) { Callers = 3 });

        Assert.Equal((150, 150 * 228), (timing.Calls, timing.Bytes));
        Assert.InRange(timing.CallMedianNs!.Value, 1, timing.CallP99Ns!.Value);
    }

    [Fact]
    public void Call_times_give_their_quantiles_within_one_percent()
    {
        var times = new CallTimes();
        for (int ticks = 1; ticks <= 10_000; ticks++)
        {
            times.Add(ticks);
        }

        double tickNs = 1e9 / System.Diagnostics.Stopwatch.Frequency;
        Assert.InRange(times.QuantileNs(0.5) / tickNs, 4950, 5050);
        Assert.InRange(times.QuantileNs(0.99) / tickNs, 9800, 10_000);
    }

    private LoadedCase Load(CipherAlgorithm algorithm, byte[] key, string io, Direction direction, string source)
    {
        Conditions conditions = Conditions.Default.With(Condition.Io, Condition.Io.Parse(io, "io"));
        var cipher = new KeyedCipher(algorithm, algorithm.DefaultProvider.Name, key, conditions);
        var workload = Workload.Create(cipher, direction, source, _folder.PathOf("scratch"));
        return new LoadedCase(cipher, workload, new FileInfo(source).Length, new SliceMeter());
    }
}
