using CipherBench.Cli.Commands.Common.Options;

namespace CipherBench.Cli.Commands.Analyze.Subcommands;

internal static class SeedOption
{
    public static NumberOption<int> Create() =>
        new("--seed", "Chooses the keys and IVs; one seed gives the same figures.", 1, 0, int.MaxValue);
}
