using CipherBench.Cli.Providers.Verification;

namespace CipherBench.Cli.Commands.Verify;

internal enum VerifyStatus
{
    Passed,
    Failed,
    Unavailable,
}

/// <summary>What <c>verify</c> found. Written as JSON, it is the output of <c>verify --json</c>.</summary>
internal sealed record VerifyReport(
    int FormatVersion, bool Passed, IReadOnlyList<VerifiedProvider> Results, IReadOnlyList<string> Notes)
{
    public static VerifyReport Of(IEnumerable<VerifiedProvider> checks, IReadOnlyList<string> notes)
    {
        VerifiedProvider[] results = [.. checks];
        return new(FormatVersion: 1, results.All(result => result.Status != VerifyStatus.Failed), results, notes);
    }
}

/// <summary>One provider of one algorithm. It has a reason unless it passed.</summary>
internal sealed record VerifiedProvider(
    string Algorithm, string Provider, VerifyStatus Status, int KnownAnswers, int CrossChecks, string? Reason)
{
    public static VerifiedProvider Of(CipherAlgorithm algorithm, ProviderVerdict verdict) => new(
        algorithm.Name,
        verdict.Provider.Name,
        verdict.Passed ? VerifyStatus.Passed : verdict.Fault is null ? VerifyStatus.Unavailable : VerifyStatus.Failed,
        verdict.KnownAnswers,
        verdict.CrossChecks,
        verdict.Fault ?? verdict.Provider.UnavailableReason);
}
