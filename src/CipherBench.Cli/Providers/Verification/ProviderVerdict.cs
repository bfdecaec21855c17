namespace CipherBench.Cli.Providers.Verification;

/// <summary>How one provider of one algorithm fared. A provider that isn't available has had no checks.</summary>
/// <param name="Provider">The provider.</param>
/// <param name="KnownAnswers">How many published values it gave.</param>
/// <param name="CrossChecks">How many random messages it exchanged with the reference provider, or with itself.</param>
/// <param name="Fault">What went wrong first, or null.</param>
internal sealed record ProviderVerdict(CipherProvider Provider, int KnownAnswers = 0, int CrossChecks = 0, string? Fault = null)
{
    public bool Passed => Fault is null && Provider.UnavailableReason is null;
}
