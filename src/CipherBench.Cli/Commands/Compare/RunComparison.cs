using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Compare;

internal enum Headline
{
    Passed,
    Failed,

    /// <summary>No regression was shown, and the noise or another processor could hide one.</summary>
    CouldNotTell,
}

/// <summary>Two runs, case by case. No case of either is left out.</summary>
internal sealed record RunComparison(GateRule Gate, IReadOnlyList<CaseComparison> Cases, IReadOnlyList<string> Warnings)
{
    /// <summary>Gets whether both runs reached their end. Half a run's intervals are wide enough to hide a regression.</summary>
    public required bool BothComplete { get; init; }

    /// <summary>Gets whether both runs had one model of processor. A faster one would hide slower code.</summary>
    public required bool SameProcessor { get; init; }

    public IEnumerable<CaseComparison> Undecided =>
        Cases.Where(comparison => comparison.Passed && (Gate.MayHide(comparison.Time) || Gate.MayHide(comparison.Allocation)));

    public Headline Headline =>
        !BothComplete || !Cases.All(comparison => comparison.Passed) ? Headline.Failed
        : Undecided.Any() || !SameProcessor ? Headline.CouldNotTell
        : Headline.Passed;

    public bool Passed => Headline == Headline.Passed || (Headline == Headline.CouldNotTell && !Gate.IsStrict);

    public static RunComparison Of(RunResults baseline, RunResults current, GateRule gate)
    {
        gate = gate with
        {
            Comparisons = Math.Max(
                1, baseline.Cases.Concat<TimedResult>(baseline.KeySetup).Count(result => result.Status == CaseStatus.Ok)),
            CorrectsDrift = baseline.Machine.Cpu == current.Machine.Cpu,
        };
        CaseComparison[] cases =
        [
            .. Pair(baseline.Cases, current.Cases, result => result.Key, gate),
            .. Pair(baseline.KeySetup, current.KeySetup, result => (result.Cipher, result.KeyBits, result.Provider), gate),
        ];
        if (cases.All(comparison => comparison.Outcome is Outcome.New or Outcome.Skipped))
        {
            throw new InputException(
                "The baseline has no measured case, so there is nothing to compare. Measure a new baseline.");
        }

        return new RunComparison(gate, cases, [.. Doubts(baseline, current, cases.Min(comparison => comparison.Rounds))])
        {
            BothComplete = baseline.Complete && current.Complete,
            SameProcessor = gate.CorrectsDrift && baseline.Machine.Architecture == current.Machine.Architecture,
        };
    }

    private static IEnumerable<CaseComparison> Pair<T, TKey>(
        IReadOnlyList<T> baseline, IReadOnlyList<T> current, Func<T, TKey> keyOf, GateRule gate)
        where T : TimedResult
        where TKey : notnull
    {
        (Dictionary<TKey, T> before, Dictionary<TKey, T> after) = (baseline.ToDictionary(keyOf), current.ToDictionary(keyOf));
        return baseline.Concat(current).Select(keyOf).Distinct()
            .Select(key => CaseComparison.Of(before.GetValueOrDefault(key), after.GetValueOrDefault(key), gate));
    }

    private static IEnumerable<string> Doubts(RunResults baseline, RunResults current, int? rounds)
    {
        (double? before, double? after) = (YardstickOf(baseline), YardstickOf(current));
        if (before.HasValue != after.HasValue)
        {
            yield return "Only one of the runs took turns, so the two were measured in different ways. "
                + "Measure a new baseline.";
        }

        if (after / before is { } drift && Math.Abs(Math.Log(drift)) > 0.05 && baseline.Machine.Cpu == current.Machine.Cpu)
        {
            yield return $"The machine itself took {drift:0.00} times as long for a fixed workload in the current run. "
                + "The ratios are corrected for that, and their intervals are wider.";
        }

        if ((before is null || after is null) && rounds < GateRule.TrustworthyRounds)
        {
            yield return $"Too few rounds: some cases have only {rounds}. Noise between processes can then hide a regression "
                + $"or pass for one. For a trustworthy gate, measure both runs "
                + $"with --rounds {GateRule.TrustworthyRounds} or more.";
        }

        if (Differences(Hardware(baseline.Machine), Hardware(current.Machine)) is { Length: > 0 } hardware)
        {
            yield return $"The machines differ ({hardware}), so a change may not be the code's. Use one machine for both.";
        }

        if (Differences(Software(baseline.Machine), Software(current.Machine)) is { Length: > 0 } software)
        {
            yield return $"The machines differ in software ({software}), which may explain a change.";
        }

        if (baseline.SampledFrom != current.SampledFrom)
        {
            yield return "The runs sampled different sets of files, so their picks may differ. For a gate, name each file.";
        }

        if (!baseline.Complete || !current.Complete)
        {
            string which = baseline.Complete ? "The current run was" : current.Complete ? "The baseline was" : "Both runs were";
            yield return $"{which} interrupted, so cases or rounds may be absent. Measure again.";
        }
    }

    private static double? YardstickOf(RunResults run) =>
        run.Cases.SelectMany(result => result.Turns?.YardstickNs ?? []).ToArray() is { Length: > 0 } times
            ? Samples.Typical(times)
            : null;

    private static (string Name, string Value)[] Hardware(MachineInfo machine) =>
    [
        ("processor", machine.Cpu),
        ("cores", $"{machine.CpuLimit ?? machine.Cores}"),
        ("architecture", machine.Architecture),
        ("CPU features", string.Join(' ', machine.CpuFeatures.Order(StringComparer.Ordinal))),
        ("memory", $"{Math.Round((double)machine.MemoryBytes / ByteSize.GB)} GB"),
    ];

    private static (string Name, string Value)[] Software(MachineInfo machine) =>
        [
            ("system", machine.Os),
            ("runtime", machine.Runtime),
            .. machine.Libraries.Select(library => (library.Key, library.Value)),
        ];

    private static string Differences((string Name, string Value)[] was, (string Name, string Value)[] now) => string.Join(
        "; ",
        from before in was
        join after in now on before.Name equals after.Name
        where before.Value != after.Value
        select $"{before.Name}: {before.Value}, now {after.Value}");
}
