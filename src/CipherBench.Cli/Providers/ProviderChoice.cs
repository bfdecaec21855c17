using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Providers.External;

namespace CipherBench.Cli.Providers;

/// <summary>What <c>-p</c> names, and the pairs of cipher and provider that it leaves.</summary>
internal static class ProviderChoice
{
    /// <summary>Stands for every provider that this machine can run, apart from those that run only by name.</summary>
    public const string All = "all";

    /// <summary>Gives the name of one of these algorithms' providers, or one of the other words, ignoring case.</summary>
    public static string Find(string text, IReadOnlyList<CipherAlgorithm> algorithms, params string[] others)
    {
        string[] known = [.. ProvidersOf(algorithms).Select(provider => provider.Name).Distinct(), .. others];
        return Names.Find(text, known, algorithms is [var only] ? $"{only.Title} provider" : "provider");
    }

    /// <summary>Reads <see cref="All"/>, or the name of a provider that this machine has.</summary>
    public static string Parse(string text, CipherCatalog catalog)
    {
        string name = Find(text, catalog.Algorithms, All);
        CipherProvider[] named = [.. ProvidersOf(catalog.Algorithms).Where(provider => provider.Name == name)];
        return name == All || named.Any(provider => provider.UnavailableReason is null)
            ? name
            : throw new InputException(named[0].UnavailableReason!);
    }

    /// <summary>Tells whether <c>-p</c> asks for a provider, by its name or through <see cref="All"/>.</summary>
    public static bool Includes(IReadOnlyList<string> names, CipherProvider provider) =>
        names.Contains(provider.Name) || (names.Contains(All) && ExternalProvider.Of(provider) is not { RunsOnlyByName: true });

    /// <summary>Lists the pairs that exist and can run here, and refuses a choice that leaves none.</summary>
    /// <param name="ciphers">The ciphers.</param>
    /// <param name="names">The providers, or none for each cipher's default and any that the user has added to it.</param>
    /// <param name="notice">Told of each cipher that is left out.</param>
    public static IReadOnlyList<(CipherChoice Cipher, CipherProvider Provider)> Pair(
        IReadOnlyList<CipherChoice> ciphers, IReadOnlyList<string> names, Action<string>? notice)
    {
        IEnumerable<CipherProvider> Chosen(CipherChoice cipher) =>
            names.Count == 0 ? Runnable(cipher).Where((provider, place) => place == 0 || IsUsers(cipher, provider))
            : names.Contains(All) ? Runnable(cipher).Where(provider => Includes(names, provider))
            : names.Distinct().SelectMany(name => Runnable(cipher).Where(provider => provider.Name == name));

        string[] gaps = [.. ciphers.Where(cipher => !Chosen(cipher).Any()).Select(cipher => DescribeGap(cipher, names))];
        if (gaps.Length == ciphers.Count)
        {
            throw new InputException(string.Join(' ', gaps));
        }

        Array.ForEach(gaps, gap => notice?.Invoke(gap));
        return [.. from cipher in ciphers from provider in Chosen(cipher) select (cipher, provider)];
    }

    private static bool IsUsers(CipherChoice cipher, CipherProvider provider) =>
        ToolCatalog.IsFromPlugin(cipher.Algorithm, provider.Name);

    private static string DescribeGap(CipherChoice cipher, IReadOnlyList<string> names) => Runnable(cipher).Any()
        ? $"{cipher.Title} has no provider among {string.Join(", ", names)}; it has {string.Join(", ", Runnable(cipher))}."
        : $"{cipher.Title} has no provider that runs here. See 'cipherbench list'.";

    private static IEnumerable<CipherProvider> Runnable(CipherChoice cipher) =>
        cipher.Algorithm.Providers.Where(provider => provider.UnavailableReason is null && provider.Supports(cipher.KeyBits));

    private static IEnumerable<CipherProvider> ProvidersOf(IEnumerable<CipherAlgorithm> algorithms) =>
        algorithms.SelectMany(algorithm => algorithm.Providers);
}
