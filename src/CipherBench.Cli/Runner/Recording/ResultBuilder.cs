using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Providers.Profiles;

namespace CipherBench.Cli.Runner.Recording;

/// <summary>Turns a case's proof and rounds into its result.</summary>
internal static class ResultBuilder
{
    /// <summary>A time that is less certain than this, either way, gets a warning.</summary>
    private const double NoisyMargin = 0.10;

    /// <summary>Starts the result of a planned case, with no figures yet.</summary>
    public static CaseResult Start(BenchmarkCase planned, CaseStatus status, string? reason = null) => new()
    {
        Algorithm = planned.Cipher.Algorithm.BaseCipher.Name,
        Mode = planned.Cipher.Algorithm.Mode?.Name,
        KeyBits = planned.Cipher.KeyBits,
        Title = planned.Cipher.Title,
        Provider = planned.Provider,
        Family = planned.Cipher.Algorithm.Family,
        Standing = planned.Cipher.Standing.Level,
        StandingReason = planned.Cipher.Standing.Reason,
        ProviderCaveat = ProviderProfile.CaveatOf(planned.Cipher.Algorithm, planned.Provider),
        Direction = planned.Direction,
        Input = planned.Input.Name,
        Content = planned.Input.Content,
        StandsFor = planned.Input.StandsFor,
        Conditions = planned.Conditions,
        PlaintextBytes = planned.Input.Bytes,
        Status = status,
        Reason = reason,
    };

    public static CaseResult Build(
        BenchmarkCase planned, CaseNote proof, (int Number, RoundRecord Record)[] rounds, string run, MachineInfo machine)
    {
        string id = planned.Id;
        Reading[] readings = [.. rounds.Select(round => round.Record.Readings[id])];
        double? Median(Func<Reading, double?> figure) => Reading.MedianOf(readings.Select(figure));
        long[] Whole(Func<Reading, double?> figure) => [.. readings.Select(figure).OfType<double>().Select(Convert.ToInt64)];

        var turns = new TurnRecord(
            run,
            [.. rounds.Select(round => round.Number)],
            [.. rounds.Select(round => Math.Round(round.Record.YardstickNs))],
            NoiseOf([.. rounds.SelectMany(round => round.Record.Controls)]),
            readings.Sum(reading => reading.Retakes));
        double[][] samples = [.. readings.Select(reading => reading.SamplesNs)];
        Estimate time = new Samples(samples, turns).Summarize();
        long[] peaks =
            Whole(reading => reading.PeakBytes) is { Length: > 0 } own ? own : proof.PeakBytes is { } peak ? [peak] : [];
        double? bytes = planned.Input.Bytes > 0 ? planned.Input.Bytes : null;
        (double? cycles, double? cpuNs) = (Median(reading => reading.Cycles), Median(reading => reading.CpuNs));
        double? cyclesPerByte = (cycles ?? (cpuNs * machine.NominalMhz / 1000)) / bytes;
        return Start(planned, CaseStatus.Ok) with
        {
            SamplesNs = samples,
            Turns = turns,
            MedianNs = time.Value,
            LowNs = time.Low,
            HighNs = time.High,
            AllocatedBytes = Median(reading => reading.AllocatedBytes) is { } allocated ? Convert.ToInt64(allocated) : null,
            AllocatedBytesByRound = Whole(reading => reading.AllocatedBytes),
            CiphertextBytes = proof.CiphertextBytes,
            PeakWorkingSetBytes = (long?)Reading.MedianOf(peaks.Select(one => (double?)one)),
            PeakWorkingSetBytesByRound = peaks,
            CpuNs = cpuNs,
            CpuNsByRound = [.. readings.Select(reading => reading.CpuNs).OfType<double>()],
            CyclesPerByte = cyclesPerByte,
            CyclesSource = cyclesPerByte is null ? null : cycles is null ? CycleSource.Estimate : CycleSource.Counter,
            JoulesPerMegabyte = Median(reading => reading.Joules) * ByteSize.MB / bytes,
            Warning = WarningFor(planned, time, machine),
        };
    }

    // Each ratio holds the noise of two workers.
    private static Noise? NoiseOf(double[] controls) => controls.Length == 0
        ? null
        : new Noise(Math.Round(Math.Sqrt(controls.Average(ratio => Math.Pow(Math.Log(ratio), 2)) / 2), 5), controls.Length);

    private static string? WarningFor(BenchmarkCase planned, Estimate time, MachineInfo machine)
    {
        if ((machine.CpuLimit ?? machine.Cores) is var cores && planned.Conditions.Get(Condition.Threads) > cores)
        {
            return $"More threads than the {cores} processor(s) here can run at once. Use fewer, or a larger machine.";
        }

        if (planned.Cipher is { MayUseAes: true, Algorithm.IsBuiltIn: true }
            && ProviderProfile.Find(planned.Provider) is { HasOnlySoftwareAes: true }
            && planned.Conditions.Get(Condition.HardwareAes) == HardwareAes.On)
        {
            return $"{planned.Provider} can't use this processor's AES instructions, so its AES ran in software.";
        }

        return time.High / time.Value > 1 + NoisyMargin
            ? $"Noisy: the time is uncertain by over {NoisyMargin * 100:0}%. Close other programs, or raise --rounds."
            : null;
    }
}
