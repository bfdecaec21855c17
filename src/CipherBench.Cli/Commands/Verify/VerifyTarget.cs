using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Verify;

/// <summary>An algorithm to verify, with the key sizes and providers that <c>-a</c> and <c>-p</c> leave it.</summary>
internal sealed record VerifyTarget(CipherAlgorithm Algorithm, int[] KeyBits, CipherProvider[] Providers)
{
    /// <summary>Refuses a choice that leaves a named cipher unchecked, or nothing to check, so that it can't pass.</summary>
    /// <param name="catalog">The algorithms.</param>
    /// <param name="algorithms">The names typed, or none for all. A name without a key size stands for every size.</param>
    /// <param name="providers">The providers' names.</param>
    public static VerifyTarget[] Choose(CipherCatalog catalog, IReadOnlyList<string> algorithms, IReadOnlyList<string> providers)
    {
        bool isEverything = algorithms.Count == 0 || algorithms.Contains("all", StringComparer.OrdinalIgnoreCase);
        IEnumerable<CipherChoice> ciphers = isEverything
            ? catalog.Algorithms.Select(CipherChoice.Default)
            : algorithms.Select(name => CipherChoice.Parse(name, catalog));
        VerifyTarget[] targets =
        [
            .. from cipher in ciphers
               from bits in cipher.HasTypedBits ? [cipher.KeyBits] : cipher.Algorithm.KeyBits
               group bits by cipher.Algorithm into sizes
               let able = sizes.Key.Providers.Where(provider =>
                   ProviderChoice.Includes(providers, provider) && sizes.Any(provider.Supports))
               select new VerifyTarget(sizes.Key, [.. sizes.Distinct().Order()], [.. able]),
        ];

        bool IsChecked(CipherChoice cipher)
        {
            VerifyTarget target = targets.Single(one => one.Algorithm == cipher.Algorithm);
            return cipher.HasTypedBits ? target.Runs(cipher.KeyBits) : target.KeyBits.Any(target.Runs);
        }

        if (!ciphers.Any(IsChecked))
        {
            throw new InputException("None of these providers runs these algorithms here. See 'cipherbench list'.");
        }

        if (!isEverything && ciphers.FirstOrDefault(cipher => !IsChecked(cipher)) is { } gap)
        {
            string name = gap.HasTypedBits ? gap.Name : gap.Algorithm.Name;
            throw new InputException(
                $"None of these providers runs {name} here, so it can't be checked. Leave it out, or see 'cipherbench list'.");
        }

        return targets;
    }

    public bool Runs(int bits) =>
        KeyBits.Contains(bits) && Providers.Any(provider => provider.UnavailableReason is null && provider.Supports(bits));
}
