using System.Diagnostics.CodeAnalysis;

namespace CipherBench.TestSupport;

/// <summary>Things that a fresh machine may lack. A test that needs one skips with the reason, except in CI.</summary>
internal static class Prerequisites
{
    public static string VectorFolder => Path.GetFullPath(Repository.PathOf("..", "shared", "vectors"));

    private static bool AllAreRequired => Environment.GetEnvironmentVariable("CIPHERBENCH_REQUIRE_ALL") == "1";

    /// <summary>Gives the folder of public known-answer files, which must be there.</summary>
    public static string Vectors()
    {
        Require(Directory.Exists(VectorFolder), "The public test vectors are not in ../shared/vectors.");
        return VectorFolder;
    }

    /// <summary>Gives the full path of the first of these programs that is on the PATH.</summary>
    public static string Program(params string[] names)
    {
        string? found = (
            from name in names
            from folder in (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator)
            select Path.Combine(folder, OperatingSystem.IsWindows() ? name + ".exe" : name)).FirstOrDefault(File.Exists);
        Require(found is not null, $"The program {names[0]} is not on the PATH.");
        return found;
    }

    public static void Require([DoesNotReturnIf(false)] bool isPresent, string reason)
    {
        Assert.True(isPresent || !AllAreRequired, reason);
        Assert.SkipUnless(isPresent, reason);
    }
}
