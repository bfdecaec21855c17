using System.Diagnostics;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>One stretch of timed work, in totals. Whatever a worker can't count is null.</summary>
/// <param name="Operations">The operations that ended in it: none if a long one only moved on.</param>
/// <param name="Ns">Its wall time.</param>
internal sealed record Slice(long Operations, double Ns)
{
    /// <summary>Gets the part of the time in which something else had the processor.</summary>
    public double? LostNs { get; init; }

    /// <summary>Gets the part of the time that went to collecting garbage.</summary>
    public double? CollectingNs { get; init; }

    public double? CpuNs { get; init; }

    public double? AllocatedBytes { get; init; }

    public double? Cycles { get; init; }

    public double? Joules { get; init; }

    /// <summary>Adds the next piece of the same operation.</summary>
    public Slice Plus(Slice next) => new(Operations + next.Operations, Ns + next.Ns)
    {
        LostNs = (LostNs ?? 0) + (next.LostNs ?? 0),
        CollectingNs = CollectingNs + next.CollectingNs,
        CpuNs = CpuNs + next.CpuNs,
        AllocatedBytes = AllocatedBytes + next.AllocatedBytes,
        Cycles = Cycles + next.Cycles,
        Joules = Joules + next.Joules,
    };
}

/// <summary>Times a slice, and reads the slower counters outside the timing. Start and stop it on one thread.</summary>
internal sealed class SliceMeter : IDisposable
{
    private readonly PerfCounter? _cycleCounter = PerfCounter.TryOpen(PerfCounter.Cycles);
    private readonly EnergyMeter? _energy = EnergyMeter.TryOpen(EnergyMeter.SystemFolder);
    private (long Bytes, double? Cycles, TimeSpan Collecting, TimeSpan Cpu, ThreadClock? Thread, long Ticks) _start;

    public SliceMeter()
    {
        // Once through, so that compiling the meter isn't charged to a cold call.
        Start();
        Stop(0);
    }

    public double ElapsedNs => (Stopwatch.GetTimestamp() - _start.Ticks) * 1e9 / Stopwatch.Frequency;

    public void Start()
    {
        _energy?.Start();
        _start = (
            GC.GetTotalAllocatedBytes(precise: true), _cycleCounter?.Read(), GC.GetTotalPauseDuration(),
            Environment.CpuUsage.TotalTime, ThreadClock.Read(), Stopwatch.GetTimestamp());
    }

    public Slice Stop(long operations)
    {
        double elapsed = ElapsedNs;
        double? lost = ThreadClock.Read()?.LostSince(_start.Thread!.Value, elapsed);
        TimeSpan cpu = Environment.CpuUsage.TotalTime - _start.Cpu;
        double? cycles = _cycleCounter?.Read() - _start.Cycles;
        long bytes = GC.GetTotalAllocatedBytes(precise: true) - _start.Bytes;
        return new Slice(operations, elapsed)
        {
            Joules = _energy?.Stop(),
            LostNs = lost,
            CollectingNs = (GC.GetTotalPauseDuration() - _start.Collecting).TotalNanoseconds,
            CpuNs = cpu.TotalNanoseconds,
            AllocatedBytes = bytes,
            Cycles = cycles,
        };
    }

    public void Dispose() => _cycleCounter?.Dispose();
}
