using System.Reflection;
using System.Runtime.Loader;

namespace CipherBench.Cli.Providers;

/// <summary>Gives a plug-in its own dependencies, so that it is measured with the versions that it was built with.</summary>
internal sealed class PluginContext(string path) : AssemblyLoadContext
{
    private readonly AssemblyDependencyResolver _resolver = new(path);

    /// <summary>
    /// Loads the plug-in and all that it refers to, since a missing file would otherwise fail a case much later.
    /// </summary>
    public Assembly LoadPlugin()
    {
        Assembly plugin = LoadFromAssemblyPath(path);
        foreach (AssemblyName needed in plugin.GetReferencedAssemblies())
        {
            try
            {
                LoadFromAssemblyName(needed);
            }
            catch (FileNotFoundException cause)
            {
                throw new InputException(
                    $"'{path}' needs {needed.Name} {needed.Version}, which isn't beside it. Add "
                    + "<EnableDynamicLoading>true</EnableDynamicLoading> to its project, so that a build copies its packages.",
                    cause);
            }
        }

        return plugin;
    }

    // The library must be the tool's own, or the plug-in's engines would derive from other types of the same names.
    protected override Assembly? Load(AssemblyName assemblyName) =>
        assemblyName.Name == typeof(ICipherPlugin).Assembly.GetName().Name ? typeof(ICipherPlugin).Assembly
        : (_resolver.ResolveAssemblyToPath(assemblyName) ?? Beside($"{assemblyName.Name}.dll")) is { } file
            ? LoadFromAssemblyPath(file)
            : null;

    protected override nint LoadUnmanagedDll(string unmanagedDllName) =>
        _resolver.ResolveUnmanagedDllToPath(unmanagedDllName) is { } file ? LoadUnmanagedDllFromPath(file) : 0;

    private string? Beside(string name) =>
        Path.Combine(Path.GetDirectoryName(path)!, name) is var file && File.Exists(file) ? file : null;
}
