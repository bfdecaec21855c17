using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Worker.Protocol;

namespace CipherBench.Tool.Tests.Measuring.Protocol;

public class WorkerProtocolTests
{
    [Fact]
    public void Every_part_of_a_request_arrives()
    {
        var job = new Job
        {
            Algorithm = "aes-ctr",
            Provider = "dotnet",
            Key = [1, 2, 3],
            Direction = Direction.Decrypt,
            Conditions = Conditions.Default.With(Condition.Threads, 7).With(Condition.Io, IoStyle.Memory),
            Plaintext = "two\nlines é",
            Ciphertext = "encrypted",
            Scratch = "scratch",
            SetsKey = true,
            Pauses = true,
            Seconds = 1e-7,
        };
        var request = new WorkerRequest(WorkerStep.Load) { Job = job, Case = 3, Ns = double.MaxValue };

        string sent = WorkerProtocol.WriteRequest(request);

        Assert.DoesNotContain('\n', sent);
        WorkerRequest arrived = WorkerProtocol.ReadRequest(sent);
        Assert.Equal(job.Key, arrived.Job!.Key);
        Assert.Equal(request, arrived with { Job = arrived.Job with { Key = job.Key } });
    }

    [Fact]
    public void A_reply_is_found_among_other_output_unless_it_was_cut_short()
    {
        var reply = new WorkerReply { Failure = "It\nbroke.", Projection = new(1, 2), Slice = new(0, 5) { LostNs = 0 } };
        string[] lines = ("chatter" + WorkerProtocol.WriteReply(reply)).Split('\n');

        Assert.Equal([null, reply, null], lines.Select(WorkerProtocol.ReadReply));
        Assert.Null(WorkerProtocol.ReadReply(lines[1][..^5]));
    }
}
