using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Runner;

/// <summary>How much measuring the cases of a heat get. A few cases get more each, and many share a round's time.</summary>
internal sealed class Effort
{
    public const double SliceNs = 2e6;

    /// <summary>An operation that takes longer than this is not worth further rounds.</summary>
    public const double VerySlowSeconds = 1;

    /// <summary>A slice with the untimed calls before it.</summary>
    private const double TurnSeconds = 0.0024;

    /// <summary>About what it costs to start a process, and to warm one up.</summary>
    private const double StartSeconds = 0.15, WarmUpSeconds = 0.8;

    private readonly Plan _plan;
    private readonly IReadOnlyList<BenchmarkCase> _cases;
    private readonly int _workers;
    private readonly double _shareSeconds;

    public Effort(Plan plan, IReadOnlyList<BenchmarkCase> cases)
    {
        (_plan, _cases, _workers) = (plan, cases, cases.DistinctBy(WorkerSetting.Of).Count());
        _shareSeconds = plan.Quick ? Math.Clamp(1.5 / cases.Count, 0.012, 0.02) : Math.Clamp(5.0 / cases.Count, 0.012, 0.029);
        if (plan.IsThrifty)
        {
            _shareSeconds = Math.Clamp(WarmUpSeconds / 3 * _workers / cases.Count, _shareSeconds, 0.12);
        }

        // Starting the workers is most of a round's cost.
        Rounds = plan.Rounds ?? (plan.Quick ? (_workers > 8 ? 2 : 3) : Math.Clamp(56 / Math.Max(1, _workers), 3, 8));
    }

    public int Rounds { get; }

    public int Turns => (int)Math.Round(_shareSeconds / TurnSeconds);

    /// <summary>Gets a guess at the heat's time on small inputs.</summary>
    public double LeastSeconds =>
        Rounds * ((_workers * WarmUpSeconds / Environment.ProcessorCount)
            + _cases.Sum(planned => SamplesOf(planned, 0) * CostOf(planned, 0)));

    /// <summary>Gives a case's samples in a round: one in every turn, or as many whole operations as its share allows.</summary>
    public int SamplesOf(BenchmarkCase planned, double operationSeconds)
    {
        int inAll = planned.IsCold ? (_plan.IsThrifty ? 4 : 5) : _plan.Rounds is null ? 1 : 3;
        return (int)Math.Clamp(
            2 * _shareSeconds / CostOf(planned, operationSeconds), Math.Ceiling((double)inAll / Rounds), Turns);
    }

    /// <summary>
    /// Tells whether a slow case takes part in one more round. Together the slow ones get about as long as the others
    /// do, unless the user has asked for a number of rounds.
    /// </summary>
    public bool Affords(int roundsTaken, double operationSeconds, int slowCases)
    {
        double allowance = Math.Min(Math.Max(0.2, (_plan.Quick ? 5.0 : 25) / slowCases), _plan.Budget.TotalSeconds);
        return roundsTaken == 0 || (_plan.IsThrifty
            ? operationSeconds < VerySlowSeconds
            : _plan.Rounds is not null || (roundsTaken + 1) * operationSeconds <= allowance);
    }

    private static double CostOf(BenchmarkCase planned, double operationSeconds) =>
        planned.IsCold ? StartSeconds + operationSeconds : Math.Max(TurnSeconds, operationSeconds);
}
