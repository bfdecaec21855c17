using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Worker.Protocol;

/// <summary>A probe's estimate of one operation each way. It decides what is run, and is never shown as a result.</summary>
internal sealed record Projection(double EncryptSeconds, double DecryptSeconds)
{
    private const int OperationsInBudget = 5;

    public double SecondsFor(Direction direction) => direction == Direction.Encrypt ? EncryptSeconds : DecryptSeconds;

    /// <summary>Gives what counts against a case's budget: its proof, which goes both ways, and a few operations.</summary>
    public double CostOf(Direction direction) => EncryptSeconds + DecryptSeconds + (OperationsInBudget * SecondsFor(direction));

    public Projection Times(double share) => new(EncryptSeconds * share, DecryptSeconds * share);
}
