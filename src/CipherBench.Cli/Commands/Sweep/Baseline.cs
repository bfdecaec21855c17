using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Commands.Compare;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers;
using CipherBench.Cli.Runner;

namespace CipherBench.Cli.Commands.Sweep;

/// <summary>
/// <c>sweep --baseline</c>: an older build of a plug-in takes turns with the new one, and the gate judges them.
/// </summary>
internal sealed class Baseline(string path, GateRule gate)
{
    public const string FileName = "baseline-results.json";

    /// <summary>Lists what the request chooses among the ciphers and providers that each build adds.</summary>
    public static IReadOnlyList<BenchmarkCase> Cases(
        SweepRequest request, CipherCatalog current, IReadOnlyList<string> assemblies, string older)
    {
        if (assemblies.Count != 1)
        {
            throw new InputException("--baseline is an older build of one plug-in. Name the new build with one --assembly.");
        }

        CipherCatalog old = ToolCatalog.Load([older]);
        BenchmarkCase[] now = [.. Added(request, current)];
        SweepRequest same = request with
        {
            Ciphers = [.. request.Ciphers.Where(cipher => old.Find(cipher.Algorithm.Name) is not null)
                .Select(cipher => cipher with { Algorithm = old[cipher.Algorithm.Name] })],
        };
        BenchmarkCase[] before = same.Ciphers.Count == 0 && request.Ciphers.Count > 0 ? [] : [.. Added(same, old)];
        return now.Length > 0 && before.Length > 0
            ? [.. now.Concat(before.Select(planned => planned with { IsBaseline = true }))
                .OrderBy(planned => planned.Input.Bytes)]
            : throw new InputException(
                $"'{(now.Length == 0 ? assemblies[0] : older)}' adds none of the chosen ciphers and providers. Check -a and -p.");
    }

    /// <summary>Finds the cases that a stricter gate wouldn't yet judge as this one does.</summary>
    public HashSet<CaseKey> CloseCalls(RunRecorder recorder) =>
    [
        .. from row in Compare(recorder).Cases
           where row.Time is { } time && !gate.IsSettled(time, PlanRunner.ConfidenceToStop)
           select row.Subject.Key,
    ];

    public ExitCode Judge(RunRecorder recorder, OutputFolder folder, bool prints)
    {
        SavedResults.Save(folder.PathOf(FileName), Older(recorder));
        RunComparison comparison = Compare(recorder);
        TerminalWriter.Write(ComparisonReport.Build(comparison, path, "The new build"), prints ? Terminal.Out : Terminal.Status);
        return comparison.Passed ? ExitCode.Done : ExitCode.CheckFailed;
    }

    private static IEnumerable<BenchmarkCase> Added(SweepRequest request, CipherCatalog catalog) =>
        (request with
        {
            Ciphers = request.Ciphers.Count > 0 ? request.Ciphers : [.. catalog.Algorithms.Select(CipherChoice.Default)],
            Providers = request.Providers.Count > 0 ? request.Providers : [ProviderChoice.All],
        })
        .Expand(catalog, _ => { })
        .Where(planned => ToolCatalog.IsFromPlugin(planned.Cipher.Algorithm, planned.Provider));

    private static RunResults Older(RunRecorder recorder) => recorder.Measurements.ResultsIn(recorder.Results, baseline: true);

    private RunComparison Compare(RunRecorder recorder) => RunComparison.Of(Older(recorder), recorder.Results, gate);
}
