using System.CommandLine;
using CipherBench.Cli.Infrastructure;
using CipherBench.Common;
using CipherBench.Measurement;
using CipherBench.Measurement.Plans;
using CipherBench.Measurement.Results;
using CipherBench.Measurement.Running;
using CipherBench.Reporting;

namespace CipherBench.Cli.Commands;

/// <summary>The options that <c>sweep</c> and <c>study run</c> share.</summary>
internal sealed class RunOptions
{
    private readonly Option<string[]> _inputs = new("--input", "-i") { HelpName = "FILE|DIR" };
    private readonly Option<string> _rounds = new("--rounds") { HelpName = "N" };
    private readonly Option<bool> _quick = new("--quick");
    private readonly AssemblyOption _assemblies = new();
    private readonly OutputOptions _output;

    private readonly Option<string> _budget = new("--budget")
    {
        HelpName = "TIME",
        Description = "Skip a case that is projected to take longer. Default: 60s, or 3s with --quick.",
    };

    private readonly Option<string> _label = new("--label")
    {
        HelpName = "TEXT",
        Description = "A name for this machine, for reports that set several side by side.",
    };

    public RunOptions(Command command, string inputsHelp, string roundsDefault, string quickHelp)
    {
        _inputs.Description = inputsHelp;

        // Several after one -i suit a shell's wildcard, but would swallow a command's own argument.
        _inputs.AllowMultipleArgumentsPerToken = command.Arguments.Count == 0;
        _rounds.Description = $"Repeat every case in fresh processes, for intervals that hold between them. {roundsDefault}";
        _quick.Description = quickHelp;
        Array.ForEach<Option>([_inputs, _rounds, _quick, _budget, _assemblies, _label], command.Add);
        _output = new OutputOptions(command);
    }

    public CipherCatalog LoadCatalog(ParseResult arguments) => _assemblies.LoadCatalog(arguments);

    public IReadOnlyList<BenchmarkInput> Inputs(ParseResult arguments) => UserInputs.Collect(arguments.GetValue(_inputs) ?? []);

    public bool Quick(ParseResult arguments) => arguments.GetValue(_quick);

    public int? Rounds(ParseResult arguments)
    {
        int? rounds = arguments.GetValue(_rounds) is { } text ? Quantities.ParseCount(text, _rounds.Name, Plan.MaxRounds) : null;
        if (rounds == 2)
        {
            Terminal.Warning(
                "Two rounds say little about their own spread, so intervals will be very wide. Three are far better.");
        }

        return rounds;
    }

    public TimeSpan Budget(ParseResult arguments) =>
        arguments.GetValue(_budget) is { } text
            ? Quantities.ParseDuration(text, _budget.Name)
            : Plan.DefaultBudget(Quick(arguments));

    /// <summary>Claims the output folder and describes the run. Call it once all other input has been checked.</summary>
    public RunRecorder Record(ParseResult arguments, string kind)
    {
        var results = new RunResults
        {
            ToolVersion = MachineProbe.ToolVersion,
            StartedAt = DateTimeOffset.FromUnixTimeSeconds(DateTimeOffset.UtcNow.ToUnixTimeSeconds()),
            Command = CommandText.Of(arguments),
            Complete = false,
            Machine = MachineProbe.Detect(arguments.GetValue(_label)),
            Cases = [],
        };
        var runner =
            new PlanRunner(new ProcessLauncher(), results.Machine, [.. _assemblies.Paths(arguments).Select(Path.GetFullPath)]);
        return new RunRecorder(_output.Claim(arguments, kind, [SavedResults.FileName, .. RunReport.FileNames]), runner, results);
    }
}
