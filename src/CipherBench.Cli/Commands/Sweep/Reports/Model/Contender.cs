using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Providers.Profiles;

namespace CipherBench.Cli.Commands.Sweep.Reports.Model;

/// <summary>A cipher at one key size from one provider: a row of a table, or a line of a chart.</summary>
/// <param name="example">Any of its cases.</param>
/// <param name="hasRivals">Whether the report has the same cipher from another provider.</param>
/// <param name="variant">Its place among the contenders of its algorithm, which share a colour.</param>
internal sealed class Contender(CaseResult example, bool hasRivals, int variant)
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

    /// <summary>Gets the shortest name that is unique in the report.</summary>
    public string Name => ProviderCaveat == ProviderProfile.Unreviewed ? $"{Title} ({Provider}, {ProviderCaveat})"
        : hasRivals ? $"{Title} ({Provider})" : Title;

    /// <summary>Gets its name in a chart, where a cipher that shouldn't be used might otherwise look like the winner.</summary>
    public string ChartName => IsSound ? Name : $"{Name}, {Standings.Label(Standing)}";

    /// <summary>Gets its name in advice, which never goes without what stands against it.</summary>
    public string AdvisedName
    {
        get
        {
            string?[] caveats = [Standing == StandingLevel.Recommended ? null : Standings.Label(Standing), ProviderCaveat];
            string listed = string.Join("; ", caveats.OfType<string>());
            return listed.Length == 0 ? $"{Title} from {Provider}" : $"{Title} from {Provider} ({listed})";
        }
    }

    public static (string Algorithm, int KeyBits, string Provider) KeyOf(TimedResult result) =>
        (result.Cipher, result.KeyBits, result.Provider);
}
