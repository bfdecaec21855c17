using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Tool.Tests.Documents;

/// <summary>The stored results of a real sweep without options.</summary>
internal static class DefaultSweep
{
    public static string Path { get; } =
        Repository.PathOf("tests", "CipherBench.Tool.Tests", "Documents", "Fixtures", "default-sweep.json");

    public static RunResults Results { get; } = ResultsFile.Load(Path);
}
