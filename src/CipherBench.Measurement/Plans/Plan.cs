using CipherBench.Common;

namespace CipherBench.Measurement.Plans;

/// <summary>One thing to time.</summary>
internal sealed record BenchmarkCase(
    CipherChoice Cipher, string Provider, Direction Direction, BenchmarkInput Input, Conditions Conditions);

/// <summary>The cases of a run, and how much effort each gets.</summary>
internal sealed record Plan(IReadOnlyList<BenchmarkCase> Cases)
{
    public const int MaxCases = 20_000;
    public const int MaxRounds = 100;

    /// <summary>Gets how many times every case is measured, each time in a fresh worker.</summary>
    public int Rounds { get; init; } = 1;

    /// <summary>Gets whether to take fewer and shorter samples.</summary>
    public bool Quick { get; init; }

    /// <summary>Gets the time that one round of one case may be projected to take, its proof included.</summary>
    public TimeSpan Budget { get; init; } = DefaultBudget(quick: false);

    /// <summary>Gets whether each cipher and provider's key set-up is timed too.</summary>
    public bool MeasuresKeySetup { get; init; }

    public static TimeSpan DefaultBudget(bool quick) => TimeSpan.FromSeconds(quick ? 3 : 60);

    /// <summary>Refuses too many cases. Call it before building them, as a product of lists grows fast.</summary>
    public static void RequireSize(double count)
    {
        if (count > MaxCases)
        {
            throw new InputException(
                $"That makes {count:0} cases, and a run takes at most {MaxCases}. Shorten a list, or split the run.");
        }
    }
}
