using System.Diagnostics;
using System.Text.Json.Nodes;
using CipherBench.Cli.Inputs;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers.External;
using CipherBench.Cli.Worker.Meters;
using Microsoft.Win32.SafeHandles;

namespace CipherBench.Cli.Runner.Client;

/// <summary>The parent's end of the worker protocol. It does for another program what .NET's worker does for itself.</summary>
/// <param name="channel">The worker.</param>
/// <param name="external">What the worker said of itself, or null if it is this same program.</param>
internal sealed class WorkerClient(WorkerChannel channel, ExternalProvider? external) : IWorker
{
    private readonly List<long> _outputLengths = [];

    public bool HasProbes => external is null;

    public bool WasSuspended => channel.Worker.WasSuspended;

    public byte[]? Transform(
        CipherAlgorithm algorithm, Direction direction, byte[] key, byte[] iv, byte[] associatedData, byte[] data)
    {
        JsonObject request = CipherRequests.Transform(algorithm, direction, Prepared(algorithm, key), iv, associatedData, data);
        return Ask<Transformed>(request, _ => null).Bytes;
    }

    public int Load(Job job)
    {
        BenchmarkCase planned = job.Case;
        byte[] associatedData = new byte[planned.Conditions.Get(Condition.AssociatedData)];
        JsonObject request =
            CipherRequests.Start("load", job.Algorithm, planned.Direction, Prepared(job.Algorithm, job.Key), associatedData);
        request["case"] = _outputLengths.Count;
        request["input"] = Path.GetFullPath(job.Source);
        request["scratch"] = job.Scratch;
        request["ivBytes"] = job.Algorithm.IvSize;
        request["setsKey"] = planned.IsKeySetup || planned.Io != IoStyle.Memory;
        request["threads"] = planned.Conditions.Get(Condition.Threads);
        foreach (Condition condition in (Condition[])[Condition.Io, Condition.Encoding, Condition.Iv])
        {
            request[condition.Name] = Condition.Word(planned.Conditions[condition]);
        }

        Ask(request);

        // A job that is still to be proved has no ciphertext, and isn't timed.
        _outputLengths.Add(File.Exists(job.Expected) ? LengthOf(job.Expected) : 0);
        return _outputLengths.Count - 1;
    }

    public void Warm(IReadOnlyList<int> numbers)
    {
        if (external is null)
        {
            Ask(new() { ["do"] = "warm", ["cases"] = new JsonArray([.. numbers.Select(number => (JsonNode)number)]) });
            return;
        }

        // With many cases or a busy machine, the time alone may give too few calls for the last tier of a compiler.
        const int LeastCalls = 600;
        const int MostOvertime = 3;
        const int CallsAtOnce = 20;
        var clock = Stopwatch.StartNew();
        double seconds = external.Hello.WarmUpSeconds;
        for (int calls = 0; clock.Elapsed.TotalSeconds < seconds * (calls < LeastCalls ? MostOvertime : 1); calls += CallsAtOnce)
        {
            foreach (int number in numbers)
            {
                AskForTime(number, new TimingRequest(CallsAtOnce));
            }
        }
    }

    public Timing Time(int number, TimingRequest request) => HasProbes ? AskForTime(number, request) : TimeFromHere(number, request);

    public void CheckClock(int number)
    {
        const double TellingNs = 4e6;
        const double GivingUpNs = 1e9;
        const double LeastShare = 0.8;
        const long MostCalls = 1 << 26;
        const int Growth = 4;

        // The exchange and a busy machine add to what passes here, but matter less with every step.
        double previous = double.PositiveInfinity;
        for (long calls = 1; calls <= MostCalls; calls *= Growth)
        {
            long start = Stopwatch.GetTimestamp();
            double claimed = AskForTime(number, new TimingRequest(calls)).Ns;
            double passed = Stopwatch.GetElapsedTime(start).TotalNanoseconds;
            if (claimed >= TellingNs && claimed >= LeastShare * passed && claimed >= previous * Growth / 2)
            {
                return;
            }

            if (passed > GivingUpNs && claimed < LeastShare * passed)
            {
                throw new CaseFailedException($"The worker claimed {claimed:0} ns for calls that took {passed:0} ns.");
            }

            previous = claimed;
        }

        throw new CaseFailedException("The worker takes no longer for more calls. It must make as many as 'calls' says.");
    }

    public void WriteOutput(int number, string path)
    {
        // Emptied first, so that an earlier output can't pass for this one.
        File.WriteAllBytes(path, []);
        Ask(new() { ["do"] = "output", ["case"] = number, ["path"] = path });
    }

    public long? ReadPeakBytes() => external switch
    {
        null => Ask<Peak>(new() { ["do"] = "peak" }, _ => null).PeakBytes,
        { IsOneProcess: true } => channel.Worker.PeakBytes,
        _ => null,
    };

    public void Dispose() => channel.Dispose();

    private static byte[] Prepared(CipherAlgorithm algorithm, byte[] key) => algorithm.KeyRules.Prepare(algorithm, key).Bytes;

    // Through a handle, so that a link is followed to the file that is really read.
    private static long LengthOf(string path)
    {
        using SafeFileHandle file = File.OpenHandle(path, share: FileShare.ReadWrite);
        return RandomAccess.GetLength(file);
    }

    private static string? FaultIn(Timing reply, long calls, long bytesDue, double passedNs)
    {
        // Two clocks need not tick together, and a coarse one may round up.
        const double ClockRate = 1.01;
        const double ClockStepNs = 1e6;
        return reply switch
        {
            _ when reply.Ns > (passedNs * ClockRate) + ClockStepNs => $"claimed more time than the {passedNs:0} ns that passed",
            { Ns: < 0 } or { AllocatedBytes: < 0 } or { CpuNs: < 0 } => "gave a figure that can't be",
            _ when reply.Bytes != bytesDue => $"gave {reply.Bytes} bytes in {calls} timed call(s), and proved ones give {bytesDue}",
            _ => null,
        };
    }

    /// <summary>Asks for one slice at a time, and probes in between from the same processor.</summary>
    private Timing TimeFromHere(int number, TimingRequest request)
    {
        bool probes = request.Processor is not null && Processors.CanChoose;
        int[] threads = probes ? [Processors.ThisThread, .. Processors.ThreadsOf(channel.Worker.Id)] : [];
        List<Timing> replies = [];
        List<Slice> slices = [];
        Processors.Confine(threads, request.Processor ?? 0);
        try
        {
            while (slices.Count < request.Slices)
            {
                Probe? before = probes ? Probe.Take() : null;
                Timing reply = AskForTime(number, new TimingRequest(request.Calls));
                Probe? after = probes ? Probe.Take() : null;
                replies.Add(reply);

                // Off the processor, a thread may have been waiting for its disk. That is its own time.
                double lost = probes && reply.CpuNs > 0 ? Math.Max(0, reply.Ns - reply.CpuNs.Value) : 0;
                slices.Add(new Slice(request.Calls, reply.Ns) { LostNs = lost, Before = before, After = after });
            }
        }
        finally
        {
            Processors.Free(threads);
        }

        double? Total(Func<Timing, double?> figure) => replies.All(reply => figure(reply) is not null) ? replies.Sum(figure) : null;
        return new Timing(replies.Sum(reply => reply.Ns), replies.Sum(reply => reply.Bytes))
        {
            Slices = slices,
            CpuNs = Total(reply => reply.CpuNs),
            AllocatedBytes = Total(reply => reply.AllocatedBytes),
        };
    }

    private Timing AskForTime(int number, TimingRequest request)
    {
        JsonObject members = new() { ["do"] = "time", ["case"] = number, ["calls"] = request.Calls };
        if (HasProbes)
        {
            members["slices"] = request.Slices;
            members["pieceBytes"] = request.PieceBytes;
            members["processor"] = request.Processor;
            members["callers"] = request.Callers;
        }

        long calls = request.Calls * request.Slices * (request.Callers ?? 1);
        long start = Stopwatch.GetTimestamp();
        return Ask<Timing>(
            members,
            reply => FaultIn(reply, calls, calls * _outputLengths[number], Stopwatch.GetElapsedTime(start).TotalNanoseconds));
    }

    private void Ask(JsonObject request) => Ask<JsonObject>(request, _ => null);

    private T Ask<T>(JsonObject request, Func<T, string?> findFault)
    {
        try
        {
            return channel.Ask(request, findFault);
        }
        catch (InputException failure)
        {
            bool isFull = failure.Message.Contains(Workspace.NoSpace, StringComparison.Ordinal);
            throw isFull ? Workspace.Full() : new CaseFailedException(failure.Message);
        }
    }

    private sealed record Peak(long? PeakBytes = null);
}
