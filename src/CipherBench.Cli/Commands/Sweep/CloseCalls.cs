using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Runner;

namespace CipherBench.Cli.Commands.Sweep;

/// <summary>Finds the cases that the answer hangs on: a choice, and the rivals that it hasn't clearly beaten.</summary>
internal static class CloseCalls
{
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
