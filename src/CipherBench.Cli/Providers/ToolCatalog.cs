using CipherBench.Cli.Providers.External;
using CipherBench.Native;

namespace CipherBench.Cli.Providers;

/// <summary>Everything that the tool can run: the library, the native peers, Java and the user's own assemblies.</summary>
internal static class ToolCatalog
{
    private static CipherCatalog WithoutPlugins => field ??= Load([], NativePeers.Names);

    public static bool IsFromPlugin(CipherAlgorithm algorithm, string provider) =>
        !algorithm.IsBuiltIn
        || (algorithm.FindProvider(provider) is { } found && ExternalProvider.Of(found) is not { RunsOnlyByName: true }
            && WithoutPlugins.Find(algorithm.Name)?.FindProvider(provider) is null);

    // Java comes last and gives way, since a plug-in may have a provider of the same name.
    public static CipherCatalog Load(IEnumerable<string> assemblies) =>
        Java.Providers.Aggregate(Load(assemblies, NativePeers.Names), (catalog, java) => java.AddWhereFree(catalog));

    /// <summary>Loads no native library but the provider's own, since another would add to a worker's memory.</summary>
    public static CipherCatalog LoadFor(string provider, IEnumerable<string> assemblies) =>
        Load(assemblies, NativePeers.Names.Where(name => name == provider));

    private static CipherCatalog Load(IEnumerable<string> assemblies, IEnumerable<string> peers) =>
        assemblies.Aggregate(NativePeers.AddTo(CipherCatalog.BuiltIn, peers), Plugins.AddTo);
}
