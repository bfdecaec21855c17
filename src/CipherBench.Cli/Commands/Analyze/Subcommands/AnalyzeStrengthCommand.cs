using System.CommandLine;
using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Analyze.Strength;
using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Common.Options;
using CipherBench.Cli.Providers;
using CipherBench.Cli.Providers.External;
using CipherBench.Cli.Runner.KeySearching;

namespace CipherBench.Cli.Commands.Analyze.Subcommands;

internal sealed class AnalyzeStrengthCommand : ToolCommand
{
    private readonly NumberOption<long> _machines = new(
        "--machines", "How many machines like this one the projected attacker has.", 1, 1, 1_000_000_000_000_000_000);

    private readonly NumberOption<double> _seconds = new(
        "--seconds", "About how long each search lasts.", KeySearch.DefaultDuration.TotalSeconds, 0.01, 3600);

    private readonly SubjectOptions _subjects;
    private readonly AnalysisOutput _output;

    public AnalyzeStrengthCommand()
        : base(
            "strength",
            "Find a planted key by exhaustive search, and project the years for a whole one.",
            "cipherbench analyze strength",
            "cipherbench analyze strength -a aes-128,3des,blowfish-56 --machines 1e6")
    {
        _subjects = new SubjectOptions(this, forStrength: true);
        Add(_machines);
        Add(_seconds);
        _output = new AnalysisOutput(this, AnalysisKind.Strength);
    }

    public override ExitCode Run(ParseResult arguments, CancellationToken cancellation)
    {
        IReadOnlyList<Subject> subjects = _subjects.Read(arguments);
        if (subjects.FirstOrDefault(subject => ExternalProvider.Of(subject.Provider) is not null) is { } external)
        {
            throw new InputException(
                $"A key search through {external.Provider} would time the pipe to its worker, and not the cipher. "
                + "Leave that provider out.");
        }

        (TimeSpan duration, long machines) = (TimeSpan.FromSeconds(_seconds.Read(arguments)), _machines.Read(arguments));
        return _output.Run(arguments, progress => StrengthAnalysis.Run(subjects, duration, machines, progress, cancellation));
    }
}
