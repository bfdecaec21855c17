using System.CommandLine;
using CipherBench.Cli.Commands.Analyze.Avalanche;
using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Common.Options;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Subcommands;

internal sealed class AnalyzeAvalancheCommand : ToolCommand
{
    private readonly NumberOption<int> _trials = new(
        "--trials",
        "How often each bit is flipped.",
        AvalancheAnalysis.DefaultTrials,
        AvalancheAnalysis.FewestTrials,
        AvalancheAnalysis.MostTrials);

    private readonly NumberOption<int> _seed = SeedOption.Create();
    private readonly SubjectOptions _subjects;
    private readonly AnalysisOutput _output;

    public AnalyzeAvalancheCommand()
        : base(
            "avalanche",
            "Measure how many output bits change for one flipped bit of the key or plaintext.",
            "cipherbench analyze avalanche",
            "cipherbench analyze avalanche -a aes,chacha20,xor --trials 2000 -o avalanche")
    {
        _subjects = new SubjectOptions(this, forStrength: false);
        Add(_trials);
        Add(_seed);
        _output = new AnalysisOutput(this, AnalysisKind.Avalanche);
    }

    public override ExitCode Run(ParseResult arguments, CancellationToken cancellation)
    {
        IReadOnlyList<Subject> subjects = _subjects.Read(arguments);
        (int trials, int seed) = (_trials.Read(arguments), _seed.Read(arguments));
        return _output.Run(arguments, progress => AvalancheAnalysis.Run(subjects, trials, seed, progress, cancellation));
    }
}
