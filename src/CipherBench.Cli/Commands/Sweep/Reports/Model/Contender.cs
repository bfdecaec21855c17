using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Providers.Profiles;

namespace CipherBench.Cli.Commands.Sweep.Reports.Model;

/// <summary>A cipher at one key size from one provider: a row of a table, or a line of a chart.</summary>
/// <param name="example">Any of its cases.</param>
/// <param name="variant">Its place among the contenders of its algorithm, which share a colour.</param>
internal sealed class Contender(CaseResult example, int variant)
{
    public CaseResult Example => example;

    public SeriesStyle Style { get; } = SeriesStyle.For(example.Algorithm).Nth(variant);

    public string Title => Example.Title;

    public string Provider => Example.Provider;

    public (string Algorithm, int KeyBits) Cipher => (Example.Cipher, Example.KeyBits);

    public StandingLevel Standing => Example.Standing;

    public bool IsSound => Standings.IsSound(Standing);

    public bool IsNative => ProviderCaveat == ProviderProfile.ForMeasurementOnly;

    /// <summary>Gets why the provider is no choice for an application, or null if it is one.</summary>
    public string? ProviderCaveat => Example.ProviderCaveat;

    /// <summary>Gets whether the cipher comes only from providers that are no choice for an application, as AEGIS does.</summary>
    public bool HasNoAuditedProvider { get; } = CipherCatalog.BuiltIn.Find(example.Algorithm)?.Providers
        .All(provider => ProviderProfile.CaveatOf(provider.Name) is not null) == true;

    /// <summary>Gets its name with its provider, whose speed must not pass for the algorithm's.</summary>
    public string Name =>
        ProviderCaveat == ProviderProfile.Unreviewed ? $"{Title} ({Provider}, {ProviderCaveat})" : $"{Title} ({Provider})";

    /// <summary>Gets its name in a chart, where a cipher that shouldn't be used might otherwise look like the winner.</summary>
    public string ChartName => IsSound ? Name : $"{Name}, {Standings.Label(Standing)}";

    public static (string Algorithm, int KeyBits, string Provider) KeyOf(TimedResult result) =>
        (result.Cipher, result.KeyBits, result.Provider);
}
