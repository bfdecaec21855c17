using System.Diagnostics;
using System.Text.Json.Nodes;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Providers.External;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Protocol;

namespace CipherBench.Cli.Runner.External;

/// <summary>A case that is loaded in an external worker. The worker times its own loop, and its word is checked here.</summary>
internal sealed class ExternalCase
{
    /// <summary>Two clocks need not tick together, and a coarse one may round up.</summary>
    private const double ClockRate = 1.01, ClockStepNs = 1e6;

    private const double MostCalls = 1e7, LeastNs = 1000;

    private readonly WorkerChannel _channel;
    private readonly int _number;
    private double _operationNs = double.PositiveInfinity;

    public ExternalCase(WorkerChannel channel, int number, RemoteCipher cipher, Job job)
    {
        (_channel, _number, Job) = (channel, number, job);
        Conditions conditions = job.Conditions;
        JsonObject request = cipher.Request(
            "load", cipher.Algorithm.Mode, job.Direction == Direction.Encrypt,
            new byte[conditions.Get(Condition.AssociatedData)]);
        (request["case"], request["input"], request["scratch"]) = (number, Path.GetFullPath(job.Source), job.Scratch);
        (request["ivBytes"], request["setsKey"]) =
            (cipher.Algorithm.IvSize, job.SetsKey || conditions.Get(Condition.Io) != IoStyle.Memory);
        foreach (Condition condition in (Condition[])[Condition.Io, Condition.Encoding, Condition.Iv])
        {
            request[condition.Name] = Condition.Word(conditions[condition]);
        }

        channel.Ask(request);
    }

    public Job Job { get; }

    /// <summary>Says what a worker lacks for a case.</summary>
    public static string? ObstacleTo(BenchmarkCase planned, ExternalProvider provider)
    {
        bool CanRun(Condition condition) =>
            condition == Condition.Io ? planned.Io != IoStyle.Sealed && provider.Hello.Io.Contains(Condition.Word(planned.Io))
            : condition == Condition.Encoding ? provider.Hello.Encodings.Contains(Condition.Word(planned.Conditions[condition]))
            : condition == Condition.Start || condition == Condition.HardwareAes || condition == Condition.Iv
                || condition == Condition.AssociatedData
                || planned.Conditions[condition].Equals(condition.Default);

        return !provider.HasModeOf(planned.Cipher.Algorithm)
            ? $"The {planned.Provider} worker has no {planned.Cipher.Algorithm.Mode!.Title} mode."
            : Condition.All.FirstOrDefault(condition => !CanRun(condition)) is { } lacking
                ? $"The {planned.Provider} worker can't run with {planned.Conditions.Label(lacking)}."
            : null;
    }

    /// <summary>Times as many calls as the last ones suggest will fit, and at least one.</summary>
    public Slice Time(double ns)
    {
        long calls = (long)Math.Clamp(Math.Round(ns / _operationNs), 1, MostCalls);
        long due = calls * new FileInfo(Job.Expected).Length;
        long start = Stopwatch.GetTimestamp();
        Timed timed = _channel.Ask<Timed>(new() { ["do"] = "time", ["case"] = _number, ["calls"] = calls }, reply =>
            Stopwatch.GetElapsedTime(start).TotalNanoseconds is var passed && reply.Ns > (passed * ClockRate) + ClockStepNs
                ? $"claimed more time than the {passed:0} ns that passed"
            : reply.Ns < 0 || (reply.Ns == 0 && calls > 1) || reply.AllocatedBytes < 0
                || reply.CpuNs < 0 ? "gave a figure that can't be"
            : reply.Bytes != due ? $"gave {reply.Bytes} bytes in {calls} timed call(s), and proved ones give {due}"
            : null);

        // A coarse clock may not have moved at all.
        _operationNs = Math.Max(timed.Ns, LeastNs) / calls;
        return new Slice(calls, timed.Ns) { AllocatedBytes = timed.AllocatedBytes, CpuNs = timed.CpuNs };
    }

    /// <summary>Runs untimed, if a call is short enough, since a worker that wakes has cold caches.</summary>
    public void Wake(double sliceNs)
    {
        if (_operationNs < sliceNs)
        {
            Time(sliceNs / 8);
        }
    }

    public void WriteOutput(string path)
    {
        // Emptied first, so that an earlier output can't pass for this one.
        File.WriteAllBytes(path, []);
        _channel.Ask(new() { ["do"] = "output", ["case"] = _number, ["path"] = path });
    }

    private sealed record Timed(double Ns, long Bytes, double? AllocatedBytes = null, double? CpuNs = null);
}
