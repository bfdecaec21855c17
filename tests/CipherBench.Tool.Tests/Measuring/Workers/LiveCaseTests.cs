using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Worker;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;
using CipherBench.Cli.Worker.Workloads;
using CipherBench.Engines;

namespace CipherBench.Tool.Tests.Measuring.Workers;

public sealed class LiveCaseTests : IDisposable
{
    private readonly TempFolder _folder = new();
    private readonly SliceMeter _meter = new();
    private long _bytesSeen;
    private bool _hasStopped;

    public static MatrixTheoryData<string, string> StylesAndDirections =>
        new(["file", "disk", "array", "memory"], ["encrypt", "decrypt"]);

    public void Dispose()
    {
        _meter.Dispose();
        _folder.Dispose();
    }

    [Theory]
    [MemberData(nameof(StylesAndDirections))]
    public void An_engine_that_stops_writing_after_its_proof_is_caught(string io, string direction)
    {
        LiveCase live = Load(1000, io, Enum.Parse<Direction>(direction, ignoreCase: true));
        live.Settle();
        live.Time(1e5);
        live.Check();

        _hasStopped = true;
        live.Time(1e5);

        Assert.Contains("wrong by the end of the timing", Assert.Throws<InvalidOperationException>(live.Check).Message);
    }

    [Fact]
    public void A_paused_operation_goes_on_where_it_stopped_and_an_abandoned_one_starts_again()
    {
        const int Length = 1 << 20;
        LiveCase live = Load(Length, "file", Direction.Encrypt, pauses: true);
        live.Time(0);
        live.Paused!.Abandon();
        _bytesSeen = 0;

        int pieces = 1;
        for (; live.Time(0).Operations == 0; pieces++)
        {
            Assert.InRange(_bytesSeen, 1, Length);
        }

        Assert.Equal(Length, _bytesSeen);
        Assert.InRange(pieces, 4, 100);
    }

    private LiveCase Load(int length, string io, Direction direction, bool pauses = false)
    {
        var provider = new CipherProvider("mine", _ => new Engine(this));
        var cipher = new KeyedCipher(
            new("toy", CipherFamily.Stream, [8], provider) { IvSize = 0 },
            provider.Name,
            [0],
            Conditions.Default.With(Condition.Io, Condition.Io.Parse(io, "io")));
        byte[] plaintext = new byte[length];
        new Random(1).NextBytes(plaintext);
        var job = new Job
        {
            Algorithm = "toy",
            Provider = provider.Name,
            Key = cipher.Key,
            Direction = direction,
            Plaintext = _folder.Write("plain", plaintext),
            Ciphertext = _folder.PathOf("encrypted"),
            Scratch = _folder.PathOf("scratch"),
            Pauses = pauses,
        };
        RoundTrip.Prove(cipher, job.Plaintext, job.Ciphertext, job.Scratch);
        return new LiveCase(cipher, job, _meter);
    }

    private sealed class Engine(LiveCaseTests test) : StreamEngine
    {
        public override void Start(ReadOnlySpan<byte> nonce)
        {
        }

        public override void Transform(ReadOnlySpan<byte> input, Span<byte> output)
        {
            test._bytesSeen += input.Length;
            for (int i = 0; i < input.Length && !test._hasStopped; i++)
            {
                output[i] = (byte)~input[i];
            }
        }
    }
}
