using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Runner;

namespace CipherBench.Cli.Commands.Sweep;

/// <summary>Finds the cases that are worth more rounds.</summary>
internal static class CloseCalls
{
    private const double WantedMargin = 0.02;

    /// <summary>With more cases than this, the time that there is would go to starting their workers.</summary>
    private const int MostCasesToNarrow = 40;

    /// <summary>Finds the cases of a small run, such as a gate's, that differ more than most from one process to the next.</summary>
    public static IEnumerable<CaseKey> Unsteady(RunResults results) =>
        from result in results.Cases
        where results.Cases.Count <= MostCasesToNarrow && result.Undisturbed is not null
        where result.HighNs > result.MedianNs * (1 + WantedMargin)
        select result.Key;

    /// <summary>Finds the cases that the answer hangs on: a choice, and the rivals that it hasn't clearly beaten.</summary>
    public static HashSet<CaseKey> In(RunResults results) =>
    [
        .. from scenario in new SweepView([results]).Scenarios
           from ranking in scenario.Answers
           let close =
               ranking.Rivals.Where(rival => ranking.Choice!.SpeedOver(rival, PlanRunner.ConfidenceToStop).Low <= 1).ToList()
           where close.Count > 0
           from entry in close.Append(ranking.Choice!)
           from part in entry.Parts
           select part.Key,
    ];
}
