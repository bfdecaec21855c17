using System.Globalization;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Commands.Sweep.Reports;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Tool.Tests.Documents;
using CipherBench.Tool.Tests.Results;
using CsCheck;
using CsvHelper;
using static CipherBench.Tool.Tests.Results.MadeUp;

namespace CipherBench.Tool.Tests.Sweeps;

public sealed class SweepReportTests : IDisposable
{
    private readonly TempFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Fact]
    public void The_answer_gives_the_share_of_noisy_cases()
    {
        RunResults run =
            Run(Case("aes", 1) with { Warning = "It was noisy." }, Case("aes-gcm", 1), Case("xor", 1), Case("rsa", 1));

        IEnumerable<Block> answer = SweepReport.Build([run]).Blocks.Skip(1).TakeWhile(block => block is not Heading);

        Assert.Contains(answer.OfType<Paragraph>(), paragraph => paragraph.Text.Contains("1 of 4 cases (25%)"));
    }

    [Fact]
    public void Conditions_that_share_no_case_are_not_set_side_by_side()
    {
        RunResults run = Run(Case("aes", 1, bytes: 200), Case("aes", 2).OnFile("mine.bin"));

        Assert.DoesNotContain(SweepReport.Build([run]).Blocks, block => block is Heading { Text: "Side by side" });
    }

    [Fact]
    public void Providers_are_set_against_the_fastest_native_one_or_else_the_fastest()
    {
        Document report = SweepReport.Summary([Run(
            Case("aes", 1e6), Case("aes", 2e6, provider: "openssl"), Case("aes", 4e6, provider: "libgcrypt"),
            Case("twofish", 4e6, provider: "bouncycastle"), Case("twofish", 1e6, provider: "tuned"), Case("xor", 1))],
            withTables: true);

        Assert.Equal(
            [
                "AES-256 | dotnet | 2.00× as fast (1.74–2.30)",
                "AES-256 | openssl | reference",
                "AES-256 | libgcrypt | 0.50× as fast (0.43–0.58)",
                "Twofish-256 | bouncycastle | 0.25× as fast (0.22–0.29)",
                "Twofish-256 | tuned | reference",
            ],
            report.TableNamed("Providers on 1 MB").Lines());
    }

    [Fact]
    public void The_added_short_messages_leave_the_released_file_names_as_they_were()
    {
        RunResults files = MadeUp.Sweep(sizes: 2, "dotnet");

        ReportWriter.Write(
            SweepReport.Build([Run([Case("aes", 900, 200).Under(Condition.Io, IoStyle.Memory), .. files.Cases])]), _folder.Root);

        Assert.True(File.Exists(_folder.PathOf("charts", "throughput-encryption.svg")));
        Assert.True(File.Exists(_folder.PathOf("tables", "encryption-time.tex")));
    }

    [Fact]
    public void Machines_stand_side_by_side_under_distinct_names()
    {
        Table table = SweepReport.Build(
            [Run(Case("aes", 2e6)).Labelled("ci"), Run(Case("aes", 1e6)).Labelled("ci"), Run(Case("xor", 1e3))])
            .TableNamed("side by side");

        Assert.Equal(["ci", "ci (2)", "machine 3"], table.Columns.Skip(2).Select(column => column.Title));
        Assert.Equal("AES-256 | encrypt 1 MB | 2 ms ±11% | 1 ms 2.00× as fast (1.74–2.30) | –", table.Lines()[0]);
    }

    [Fact]
    public void Estimates_stand_ins_and_absent_energy_are_labelled()
    {
        CaseResult audio =
            Case("aes", 1e6) with { Content = ContentKind.Audio, CyclesPerByte = 2.5, CyclesSource = CycleSource.Estimate };
        Document report = SweepReport.Build([Run(audio, audio.Decrypting() with { CyclesSource = CycleSource.Counter })]);
        Table all = report.TableNamed("2 measured cases");

        Assert.Equal(["2.5 est.", "2.5"], all.Rows.Select(row => row[^1].FullText));
        Assert.Contains("Energy: not available", all.Note);
        Assert.Contains("generated audio data. Generated audio and video are stand-ins", report.InTerminal().Unwrapped());
    }

    [Fact]
    public void Reasons_that_differ_only_in_their_figures_are_grouped_in_the_terminal_and_listed_in_the_report()
    {
        RunResults run = Run(
            Case("rsa", 1).Ended(CaseStatus.Skipped, "It would take 95 s."),
            Case("rsa", 1, 1 << 24).Ended(CaseStatus.Skipped, "It would take 25.3 min."),
            Case("aes", 1).Ended(CaseStatus.Skipped, "No switch is known."));

        string[] lines = [.. SweepReport.Summary([run]).Blocks.OfType<BulletList>().Single().Items];
        Assert.Equal(2, lines.Length);
        Assert.StartsWith("2 cases of RSA-2048 from dotnet on random-1MB and random-16MB.", lines[0]);
        Assert.Equal(3, SweepReport.Build([run]).TableNamed("Skipped").Rows.Count);
    }

    [Fact]
    public void A_report_of_a_thousand_cases_has_them_all_and_no_crowded_chart()
    {
        RunResults run = Sweep(sizes: 17, "dotnet", "bouncycastle", "tuned");
        Document report = SweepReport.Build([run]);
        LineChart[] charts = [.. report.Blocks.OfType<Figure>().SelectMany(figure => figure.Charts).OfType<LineChart>()];

        Assert.Equal(1020, report.TableNamed("1,020 measured cases").Rows.Count);
        Assert.All(charts, chart => Assert.InRange(chart.Series.Count, 1, 14));
        Assert.Equal(4 * 1020, charts.SelectMany(chart => chart.Series).Sum(series => series.Points.Count));
        Assert.Single(
            charts.SelectMany(chart => chart.Series).Where(line => line.Name.StartsWith("Twofish", StringComparison.Ordinal))
            .DistinctBy(line => line.Style.Colour));
        Assert.InRange(SweepReport.Summary([run], withTables: true).InTerminal().Count('\n'), 50, 350);
    }

    [Fact]
    public void Any_mix_of_cases_gives_a_report_and_a_summary_within_eighty_columns()
    {
        Gen<CaseResult> cases = Gen.Select(
            Gen.OneOfConst("aes", "aes-128", "aes-gcm", "xor", "rsa"),
            Gen.OneOfConst(1e-2, 5e3, 5e3, 1e14),
            Gen.OneOfConst(0L, 1, 1000, 1 << 20, 1L << 45),
            Gen.OneOfConst("dotnet", "tuned", "openssl"), Gen.Int[1, 3], Gen.Int[0, 9],
            (cipher, time, bytes, provider, rounds, twist) => Twist(Case(cipher, time, bytes, provider, rounds), twist));
        foreach (ulong seed in Enumerable.Range(1, 15).Select(seed => (ulong)seed))
        {
            RunResults[] runs = cases.Array[0, 14].Select(all => Run(all.DistinctBy(result => result.Key))).Array[1, 2]
                .Generate(new PCG(1, seed), null, out _);
            Document report = SweepReport.Build(runs);
            ReportWriter.Write(report, _folder.Root);

            Assert.DoesNotMatch("NaN|Infinity|∞|OxyPlot", File.ReadAllText(_folder.PathOf("report.html")).Replace("isNaN", ""));
            Assert.All(
                report.Blocks.OfType<Table>(),
                table => Assert.All(table.Rows, row => Assert.Equal(table.Columns.Count, row.Count)));
            Assert.All(SweepReport.Summary(runs).InTerminal().Split('\n'), line => Assert.InRange(line.Length, 0, 80));
        }
    }

    [Theory]
    [InlineData("=cmd|' /C calc'!A0", "'=cmd|' /C calc'!A0")]
    [InlineData("@SUM(1)", "'@SUM(1)")]
    [InlineData("-1+2", "'-1+2")]
    [InlineData("+1,\"2\"", "'+1,\"2\"")]
    [InlineData("a,\"b\"\né", "a,\"b\"\né")]
    public void Text_in_the_csv_file_stays_text(string name, string expected)
    {
        ResultsCsv.Write(_folder.PathOf("r.csv"), [Run(Case("aes", 1234.5).OnFile(name)).Labelled(name)]);

        using var csv = new CsvReader(File.OpenText(_folder.PathOf("r.csv")), CultureInfo.InvariantCulture);
        Assert.True(csv.Read() && csv.ReadHeader() && csv.Read());
        Assert.Equal(
            [expected, expected, "1234.5", "0", ""],
            [csv["input"]!, csv["machine"]!, csv["medianNs"]!, csv["allocatedBytes"]!, csv["cpuNs"]!]);
    }

    [Fact]
    public void Every_file_is_the_same_under_a_locale_with_decimal_commas()
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat =
            new NumberFormatInfo { NumberDecimalSeparator = ",", NumberGroupSeparator = ".", NegativeSign = "−" };
        commas.DateTimeFormat.TimeSeparator = ".";

        Assert.Equal(FilesUnder(CultureInfo.InvariantCulture, "plain"), FilesUnder(commas, "commas"));
    }

    private static CaseResult Twist(CaseResult result, int twist) => twist switch
    {
        0 => result.Ended(CaseStatus.Failed, SampleDocument.Hostile),
        1 => result.Ended(CaseStatus.Skipped, ""),
        2 or 3 => result.OnFile(SampleDocument.Hostile + result.PlaintextBytes),
        4 => result.Under(Condition.Io, IoStyle.Memory) with { Warning = "Noisy." },
        5 or 6 => result.Decrypting(),
        7 => result with { AllocatedBytes = null, PeakWorkingSetBytes = null, CiphertextBytes = null },
        _ => result,
    };

    private string[] FilesUnder(CultureInfo culture, string name)
    {
        CultureInfo before = CultureInfo.CurrentCulture;
        CultureInfo.CurrentCulture = culture;
        try
        {
            RunResults run = Sweep(sizes: 2, "dotnet", "tuned");
            ReportWriter.Write(SweepReport.Build([run]), _folder.PathOf(name));
            ResultsCsv.Write(_folder.PathOf(name, "results.csv"), [run]);
            SavedResults.Save(_folder.PathOf(name, "results.json"), run);
            return
            [
                .. Directory.GetFiles(_folder.PathOf(name), "*", SearchOption.AllDirectories).Order(StringComparer.Ordinal)
                    .Select(File.ReadAllText),
            ];
        }
        finally
        {
            CultureInfo.CurrentCulture = before;
        }
    }
}
