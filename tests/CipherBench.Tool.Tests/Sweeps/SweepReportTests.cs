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
    public void A_default_sweep_opens_with_its_table_within_seventy_lines_and_thirty_files()
    {
        string screen = SweepReport.Summary([DefaultSweep.Results]).InTerminal();
        Document report = SweepReport.Build([DefaultSweep.Results]);
        ReportWriter.Write(report, _folder.Root);

        Assert.InRange(screen.Count('\n'), 40, 68);
        Assert.Matches(@"Blowfish-448 +encrypt .* ~806 ms\n.* ~829 ms\n.* 5.64 KB\n.* \+16 B\n", screen);
        Assert.Equal("results", Assert.IsType<Table>(report.Blocks[0]).Name);
        Assert.InRange(Directory.GetFiles(_folder.Root, "*", SearchOption.AllDirectories).Length, 10, 28);
        Assert.StartsWith("%PDF", File.ReadAllText(_folder.PathOf("charts", "throughput-encryption.pdf")));
    }

    [Fact]
    public void Two_default_sweeps_have_a_ratio_for_every_case_and_a_faster_machine()
    {
        RunResults here = DefaultSweep.Results;
        RunResults there = here with { Cases = [.. here.Cases.Select(result => Slowed(result, 2))] };

        Document report = SweepReport.Build([there.Labelled("pi"), here.Labelled("desk")]);

        IEnumerable<Table> tables = report.Blocks.OfType<Table>().Where(table => table.Name == "side-by-side");
        Cell[] ratios = [.. tables.SelectMany(table => table.Rows).Select(row => row[^1])];
        Assert.Equal(here.Cases.Count(result => result.Status == CaseStatus.Ok), ratios.Length);
        Assert.All(ratios, cell => Assert.StartsWith("2.00×", cell.Detail));
        Assert.Matches("desk is 2.00× as fast as pi.*ranking is the same", report.InTerminal().Unwrapped());
    }

    [Fact]
    public void Machines_that_rank_two_ciphers_differently_say_which() => Assert.Matches(
        "ranking differs.*AES-256 from dotnet beats ChaCha20 from dotnet on x86",
        SweepReport.Summary(
        [
            Run(Case("aes", 1e6), Case("chacha20", 2e6)).Labelled("x86"),
            Run(Case("aes", 9e6), Case("chacha20", 3e6)).Labelled("pi"),
        ]).InTerminal().Unwrapped());

    [Fact]
    public void Callers_get_their_rate_scaling_and_tail_in_place_of_the_usual_table()
    {
        CaseResult Called(int callers, double gap) =>
            Case("aes-gcm", gap, 200).Under(Condition.Io, IoStyle.Memory).Under(Condition.Callers, callers)
                with
            { CallMedianNs = gap * callers, CallP99Ns = 9e3 };
        RunResults run = Run(Called(1, 1000), Called(4, 500));

        Assert.All([SweepReport.Build([run]), SweepReport.Summary([run])], report => Assert.Equal(
            [
                "AES-GCM-256 (dotnet) | 1 | 1,000,000 | 1.00× | 1 µs | 9 µs",
                "AES-GCM-256 (dotnet) | 4 | 2,000,000 | 2.00× | 2 µs | 9 µs",
            ],
            Assert.IsType<Table>(report.Blocks[0]).Lines()));
    }

    [Theory]
    [InlineData(1, true)]
    [InlineData(2, false)]
    public void Cases_are_said_to_take_turns_only_if_they_shared_a_round(int round, bool together)
    {
        CaseResult real = DefaultSweep.Results.Cases[0];
        CaseResult In(string cipher, int number) => Case(cipher, 1e6) with { Turns = real.Turns! with { Rounds = [number] } };

        string text = SweepReport.Build([Run(In("aes", 1), In("xor", round))]).InTerminal().Unwrapped();

        Assert.Equal(together, text.Contains("took turns"));
        Assert.Equal(!together, text.Contains("ran apart"));
    }

    [Fact]
    public void The_answer_gives_the_share_of_noisy_cases()
    {
        RunResults run =
            Run(Case("aes", 1) with { Warning = "It was noisy." }, Case("aes-gcm", 1), Case("xor", 1), Case("rsa", 1));

        IEnumerable<Block> answer = SweepReport.Build([run]).Blocks;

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

        Assert.Equal(["Files, ci", "Files, ci (2)"], table.Columns.Skip(2).Select(column => column.Title));
        Assert.Equal("AES-256 (dotnet) | encrypt 1 MB | ~2 ms ±11% | ~1 ms 2.00× as fast (1.74–2.30)", table.Lines()[0]);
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
        Assert.Single(
            charts.SelectMany(chart => chart.Series).Where(line => line.Name.StartsWith("Twofish", StringComparison.Ordinal))
            .DistinctBy(line => line.Style.Colour));
        Assert.InRange(SweepReport.Summary([run]).InTerminal(width: 120).Count('\n'), 40, 70);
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

    private static CaseResult Slowed(CaseResult result, double factor) => result with
    {
        SamplesNs = [.. result.SamplesNs.Select(round => round.Select(time => time * factor).ToArray())],
        Turns = result.Turns is null ? null : result.Turns with { Run = "another" },
        MedianNs = result.MedianNs * factor,
        LowNs = result.LowNs * factor,
        HighNs = result.HighNs * factor,
    };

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
                    .Where(path => Path.GetExtension(path) is not (".pdf" or ".report-files")) // A PDF holds its date.
                    .Select(File.ReadAllText),
            ];
        }
        finally
        {
            CultureInfo.CurrentCulture = before;
        }
    }
}
