using System.Collections.Immutable;
using BenchmarkDotNet.Columns;
using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Order;
using BenchmarkDotNet.Reports;
using BenchmarkDotNet.Running;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Benchmarks;

/// <summary>
/// The summary table of the cipher benchmarks: a group for each size and direction, in units that suit each row.
/// </summary>
internal static class SweepTable
{
    private const string Baseline = "aes-gcm-256/dotnet";

    public static ManualConfig Apply(ManualConfig config) => config
        .WithOrderer(new BySize())
        .HideColumns(new CommonUnitColumns())
        .AddColumn(
            new Figure("Cipher", "The algorithm and its key size", row => row.Result.Title, ColumnCategory.Params),
            new Figure("Provider", "The library", row => row.Result.Provider, ColumnCategory.Params),
            new Figure("Time", "Mean time of an operation", row => Numbers.Duration(row.Mean)),
            new Figure("Margin", "Half of the 99.9% confidence interval", row => $"±{row.Margin / row.Mean * 100:0.0}%"),
            new Figure("Ratio", $"Time over that of {Baseline} in the same group", row => $"{row.Mean / row.BaselineMean:0.00}"),
            new Figure(
                "MB/s",
                "Plaintext megabytes (1,048,576 bytes) per second",
                row => Numbers.Plain(row.Result.PlaintextBytes * 1e9 / ByteSize.MB / row.Mean)),
            new Figure(
                "Added",
                "Bytes that the IV, padding and tag add to the real ciphertext",
                row => $"{row.Result.CiphertextBytes - row.Result.PlaintextBytes:0 B}",
                ColumnCategory.Custom),
            new Figure(
                "Peak memory",
                "The most that the benchmark's whole process held",
                row => row.Result.PeakWorkingSetBytes is { } bytes ? ByteSize.Format(bytes) : "",
                ColumnCategory.Custom));

    private static string GroupOf(BenchmarkCase benchmark)
    {
        var planned = SweepResults.CaseOf(benchmark);
        return $"{planned.Input.Bytes:D15} {(int)planned.Direction} {benchmark.Job.ResolvedId}";
    }

    private sealed record Row(CaseResult Result, double Mean, double Margin, double? BaselineMean);

    private sealed class BySize : DefaultOrderer, IOrderer
    {
        string? IOrderer.GetLogicalGroupKey(ImmutableArray<BenchmarkCase> all, BenchmarkCase benchmark) =>
            SweepResults.Covers(benchmark) ? GroupOf(benchmark) : GetLogicalGroupKey(all, benchmark);

        public override IEnumerable<BenchmarkCase> GetSummaryOrder(
            ImmutableArray<BenchmarkCase> benchmarksCases, Summary summary) =>
            benchmarksCases.All(SweepResults.Covers)
                ? benchmarksCases.OrderBy(GroupOf, StringComparer.Ordinal).ThenBy(one => summary[one]?.ResultStatistics?.Mean)
                : base.GetSummaryOrder(benchmarksCases, summary);
    }

    /// <summary>BenchmarkDotNet gives a column one unit, which can't suit both microseconds and seconds.</summary>
    private sealed class CommonUnitColumns : IColumnHidingRule
    {
        public bool NeedToHide(IColumn column) =>
            column.ColumnName is nameof(CipherBenchmarks.Contender) or "Mean" or "Error" or "StdDev" or "Median";
    }

    private sealed class Figure(
        string name, string legend, Func<Row, string> text, ColumnCategory category = ColumnCategory.Statistics)
        : IColumn
    {
        public string Id => $"{nameof(SweepTable)}.{name}";

        public string ColumnName => name;

        public string Legend => legend;

        public bool AlwaysShow => true;

        public ColumnCategory Category => category;

        public int PriorityInCategory => 10;

        public bool IsNumeric => category != ColumnCategory.Params;

        public UnitType UnitType => UnitType.Dimensionless;

        public bool IsAvailable(Summary summary) => true;

        public bool IsDefault(Summary summary, BenchmarkCase benchmarkCase) => false;

        public string GetValue(Summary summary, BenchmarkCase benchmarkCase, SummaryStyle style) =>
            GetValue(summary, benchmarkCase);

        public string GetValue(Summary summary, BenchmarkCase benchmarkCase)
        {
            BenchmarkReport? baseline = summary.Reports.FirstOrDefault(other =>
                (string)other.BenchmarkCase.Parameters[nameof(CipherBenchmarks.Contender)] == Baseline
                && GroupOf(other.BenchmarkCase) == GroupOf(benchmarkCase));
            return summary[benchmarkCase] is { } report && (report.ResultStatistics is not null || !IsNumeric)
                ? text(new Row(
                    SweepResults.Of(report),
                    report.ResultStatistics?.Mean ?? 0,
                    report.ResultStatistics?.ConfidenceInterval.Margin ?? 0,
                    baseline?.ResultStatistics?.Mean))
                : "NA";
        }
    }
}

/// <summary>Gives a class of benchmarks the sweep's table.</summary>
[AttributeUsage(AttributeTargets.Class)]
internal sealed class SweepTableAttribute : Attribute, IConfigSource
{
    public IConfig Config { get; } = SweepTable.Apply(ManualConfig.CreateEmpty());
}
