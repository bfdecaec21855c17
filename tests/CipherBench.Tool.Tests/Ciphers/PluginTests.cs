using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using CipherBench.Cli;
using CipherBench.Cli.Providers;
using CipherBench.Cli.Providers.Profiles;

namespace CipherBench.Tool.Tests.Ciphers;

public sealed class PluginTests : IDisposable
{
    private readonly TempFolder _folder = new();

    public void Dispose()
    {
        // Windows won't delete an assembly that is loaded.
        if (!OperatingSystem.IsWindows())
        {
            _folder.Dispose();
        }
    }

    [Fact]
    public void A_missing_package_is_named_with_the_remedy()
    {
        string plugin = Build("lacking", dependencyVersion: 1, copiesDependency: false);

        Assert.Matches(
            "needs Their.Library 1.0.0.0.*EnableDynamicLoading",
            Assert.Throws<InputException>(() => Plugins.AddTo(CipherCatalog.BuiltIn, plugin)).Message);
    }

    [Fact]
    public void Two_builds_each_get_their_own_version_of_a_package() => Assert.Equal(
        [1, 2],
        Enumerable.Range(1, 2).Select(version => new PluginContext(Build($"v{version}", version, copiesDependency: true))
            .LoadPlugin().GetType("Plugin")!.BaseType!.Assembly.GetName().Version!.Major));

    [Fact]
    public void A_plug_in_cannot_borrow_a_known_providers_standing()
    {
        CipherCatalog catalog =
            CipherCatalog.BuiltIn.WithProvider("twofish", new("dotnet", _ => throw new NotSupportedException()));

        Assert.Equal("unreviewed", ProviderProfile.CaveatOf(catalog["twofish"], "dotnet"));
        Assert.Null(ProviderProfile.CaveatOf(catalog["aes"], "dotnet"));
    }

    [Fact]
    public void Bouncy_Castle_is_known_to_have_no_hardware_AES_on_Arm() => Assert.Equal(
        [true, false],
        new[] { Architecture.Arm64, Architecture.X64 }.Select(architecture =>
            LibraryProviders.BouncyCastle(architecture).HasOnlySoftwareAes));

    private string Build(string folder, int dependencyVersion, bool copiesDependency)
    {
        static byte[] Assemble(string name, int version, string type, Type? parent)
        {
            var assembly =
                new PersistedAssemblyBuilder(new AssemblyName(name) { Version = new(version, 0, 0, 0) }, typeof(object).Assembly);
            assembly.DefineDynamicModule(name).DefineType(type, TypeAttributes.Public, parent).CreateType();
            using var bytes = new MemoryStream();
            assembly.Save(bytes);
            return bytes.ToArray();
        }

        byte[] library = Assemble("Their.Library", dependencyVersion, "Base", null);
        _folder.Write($"{folder}/{(copiesDependency ? "" : "elsewhere/")}Their.Library.dll", library);
        Type parent = new AssemblyLoadContext(null).LoadFromStream(new MemoryStream(library)).GetType("Base")!;
        return _folder.Write($"{folder}/Plugin.dll", Assemble("Plugin", 1, "Plugin", parent));
    }
}
