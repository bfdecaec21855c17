using BenchmarkDotNet.Reports;
using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Statistics;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Runner;
using CipherBench.Cli.Runner.Recording;
using Benchmark = BenchmarkDotNet.Running.BenchmarkCase;

namespace CipherBench.Benchmarks;

/// <summary>Turns BenchmarkDotNet's reports into a sweep's results, so that they get its reports and its gate.</summary>
internal static class SweepResults
{
    public static bool Covers(Benchmark benchmark) => benchmark.Descriptor.Type.IsAssignableTo(typeof(CipherBenchmarks));

    public static BenchmarkCase CaseOf(Benchmark benchmark) => CipherBenchmarks.CaseOf(
        benchmark.Descriptor.Type,
        (string)benchmark.Parameters[nameof(CipherBenchmarks.Contender)],
        (string)benchmark.Parameters[nameof(CipherBenchmarks.Size)],
        Enum.Parse<Direction>(benchmark.Descriptor.WorkloadMethod.Name));

    public static CaseResult Of(BenchmarkReport report)
    {
        BenchmarkCase planned = CaseOf(report.BenchmarkCase);
        double[][] launches =
        [
            .. report.GetResultRuns().Where(run => run.Nanoseconds > 0).GroupBy(
                run => run.LaunchIndex,
                (_, runs) => runs.Select(run => Math.Round(run.Nanoseconds / run.Operations, 2)).ToArray()),
        ];
        if (!report.Success || launches.Length == 0)
        {
            return ResultBuilder.Start(planned, CaseStatus.Failed, "It failed under BenchmarkDotNet, whose log has the cause.");
        }

        // A run in this process has no output of its own.
        string[]? footprint = report.ExecuteResults.SelectMany(launch => launch.StandardOutput ?? [])
            .FirstOrDefault(line => line.StartsWith(CipherBenchmarks.FootprintMarker, StringComparison.Ordinal))
            ?[CipherBenchmarks.FootprintMarker.Length..].Split(' ');
        long? Figure(int index) => long.TryParse(footprint?[index], out long bytes) ? bytes : null;
        Estimate time = Samples.Of(launches, turns: null, undisturbed: null).Summarize();
        return ResultBuilder.Start(planned, CaseStatus.Ok) with
        {
            SamplesNs = launches,
            MedianNs = time.Value,
            LowNs = time.Low,
            HighNs = time.High,
            AllocatedBytes = report.GcStats.GetBytesAllocatedPerOperation(report.BenchmarkCase),
            PeakWorkingSetBytes = Figure(0),
            CiphertextBytes = Figure(1),
        };
    }

    /// <summary>
    /// Writes results.json and the reports beside BenchmarkDotNet's own. Of several jobs, the first stands for a case.
    /// </summary>
    public static void Publish(Summary[] summaries, string[] arguments, DateTimeOffset startedAt)
    {
        CaseResult[] cases =
        [
            .. summaries.SelectMany(summary => summary.Reports).Where(report => Covers(report.BenchmarkCase))
                .Select(Of).DistinctBy(result => result.Key),
        ];
        if (cases.Length == 0)
        {
            return;
        }

        var results = new RunResults
        {
            ToolVersion = MachineProbe.ToolVersion,
            StartedAt = startedAt,
            Command =
                string.Join(' ', arguments.Select(CommandText.Quote).Prepend("dotnet run -c Release --project benchmarks --")),
            Complete = true,
            Machine = MachineProbe.Detect(),
            Cases = cases,
        };
        string folder =
            Directory.CreateDirectory($"{summaries[0].ResultsDirectoryPath}/../sweep-{startedAt:yyyyMMdd-HHmmss}").FullName;
        SavedResults.Save(Path.Combine(folder, SavedResults.FileName), results);
        SweepOutput.Publish([results], folder, printsTables: true);
        Console.WriteLine($"The results and the report are in {folder}");
    }
}
