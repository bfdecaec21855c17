using CipherBench.Cli.Model.Cases;
using CipherBench.Verification;

namespace CipherBench.Cli.Providers;

/// <summary>Keeps a plug-in or a worker from using a known cipher's name without meeting its known answers.</summary>
internal static class KnownNames
{
    /// <summary>Throws if an added algorithm has a name that means a built-in one, and can't be checked as that.</summary>
    public static void Check(CipherCatalog catalog)
    {
        foreach (CipherAlgorithm algorithm in catalog.Algorithms.Where(algorithm => !algorithm.IsBuiltIn))
        {
            string? fault = Namesake.Of(algorithm) is { } namesake ? namesake.FindMismatch() : FindOtherSpelling(algorithm.Name);
            if (fault is not null)
            {
                throw new InputException(fault);
            }
        }
    }

    private static string? FindOtherSpelling(string name)
    {
        try
        {
            CipherChoice known = CipherChoice.Parse(name, CipherCatalog.BuiltIn);
            return $"'{name}' already means {known.Title}. Give the algorithm another name, "
                + $"or add your code as a provider of '{known.Algorithm.Origin.Name}'.";
        }
        catch (InputException)
        {
            // It means nothing to -a, so it is free.
            return null;
        }
    }
}
