using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Commands.Sweep.Reports;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Tool.Tests.Documents;
using static CipherBench.Tool.Tests.Results.MadeUp;

namespace CipherBench.Tool.Tests.Sweeps;

public sealed class AnswerTests
{
    [Fact]
    public void The_fastest_authenticated_cipher_is_chosen_however_fast_the_others_are()
    {
        Callout[] answer = AnswerFor(
            Case("xor", 1e3), Case("3des", 2e3), Case("chacha20", 5e5), Case("aes-gcm", 1e6), Case("chacha20-poly1305", 3e6));

        Assert.Equal((Tone.Good, "Inputs of 1 MB: AES-GCM-256 from dotnet"), (answer[0].Tone, answer[0].Title));
        Assert.Contains(
            "It encrypts in 1 ms (1,000 MB/s). That is 3.00× (2.61–3.45) as fast as the next choice", answer[0].Text);
        Assert.Contains(
            "ChaCha20 from dotnet (needs a MAC) is 2.00× (1.74–2.30) as fast, before the cost of the MAC", answer[0].Text);
        Assert.DoesNotContain("XOR", answer[0].Text);
        Assert.Contains("XOR (insecure): One known block", answer[1].Text);
        Assert.Contains("3DES-168 (legacy): Its 64-bit blocks", answer[1].Text);
    }

    [Fact]
    public void Small_and_large_inputs_get_their_own_answers()
    {
        Callout[] answer = AnswerFor(
            Case("aes-gcm", 9e3, 1024),
            Case("chacha20-poly1305", 3e3, 1024),
            Case("aes-gcm", 1e6),
            Case("chacha20-poly1305", 3e6));

        Assert.Equal(
            ["Smallest input (1 KB): ChaCha20-Poly1305 from dotnet", "Largest input (1 MB): AES-GCM-256 from dotnet"],
            answer.Select(callout => callout.Title));
    }

    [Theory]
    [InlineData(1, true)]
    [InlineData(7, false)]
    public void A_tenth_is_too_close_to_call_until_there_are_rounds(int rounds, bool isClose)
    {
        Callout[] answer = AnswerFor(Case("aes-gcm", 1e6, rounds: rounds), Case("chacha20-poly1305", 1.1e6, rounds: rounds));

        Assert.Equal(isClose, answer[0].Text.Contains("too close to call"));
    }

    [Fact]
    public void Both_directions_count()
    {
        Callout[] answer = AnswerFor(
            Case("aes-gcm", 1e6), Case("aes-gcm", 7e6).Decrypting(),
            Case("chacha20-poly1305", 2e6), Case("chacha20-poly1305", 2e6).Decrypting());

        Assert.EndsWith("ChaCha20-Poly1305 from dotnet", answer[0].Title);
        Assert.Contains("That is 2.00×", answer[0].Text);
    }

    [Fact]
    public void The_users_files_are_answered_for_together_by_their_total_time()
    {
        Callout[] answer = AnswerFor(
            Case("aes-gcm", 1e6).OnFile("a"), Case("aes-gcm", 9e6).OnFile("b"), Case("aes-gcm", 2e6, 0).OnFile("empty"),
            Case("chacha20-poly1305", 2e6).OnFile("a"), Case("chacha20-poly1305", 1e6).OnFile("b"),
            Case("chacha20-poly1305", 1e6, 0).OnFile("empty"));

        Assert.Equal("Your 3 files together (2 MB): ChaCha20-Poly1305 from dotnet", Assert.Single(answer).Title);
        Assert.StartsWith("It encrypts in 4 ms (500 MB/s). That is 3.00×", answer[0].Text);
    }

    [Fact]
    public void A_cipher_that_missed_a_file_cannot_win_on_the_rest()
    {
        Callout[] answer = AnswerFor(
            Case("aes-gcm", 1e3).OnFile("a"), Case("aes-gcm", 1e3).OnFile("b").Ended(CaseStatus.Skipped, "Too large."),
            Case("aes", 1e6).OnFile("a"), Case("aes", 1e6).OnFile("b"));

        Assert.EndsWith("AES-256 from dotnet (needs a MAC)", answer[0].Title);
        Assert.Contains("Add a MAC", answer[0].Text);
        Assert.Contains("Not ranked, for want of a figure: AES-GCM-256", answer[0].Text);
    }

    [Theory]
    [InlineData("tuned", "unaudited")]
    [InlineData("openssl", "for measurement only")]
    public void A_doubtful_provider_is_passed_over_or_named_with_its_caveat(string provider, string caveat)
    {
        CaseResult doubtful = Case("aes-gcm", 1e5, provider: provider);
        Callout passedOver = AnswerFor(doubtful, Case("aes-gcm", 1e6))[0];

        Assert.EndsWith("from dotnet", passedOver.Title);
        Assert.Contains($"from {provider} ({caveat}) is 10×", passedOver.Text);
        Assert.EndsWith($"from {provider} ({caveat})", AnswerFor(doubtful)[0].Title);
    }

    [Fact]
    public void A_sampled_file_counts_for_all_that_it_stands_for_and_the_total_is_called_an_estimate()
    {
        CaseResult Sampled(string cipher, double nanoseconds, long bytes, int standsFor) =>
            Case(cipher, nanoseconds, bytes).OnFile($"{bytes}") with { StandsFor = standsFor };

        Callout[] answer = AnswerFor(
            Sampled("aes-gcm", 3e3, 1024, 10_000),
            Sampled("aes-gcm", 1e6, 1 << 20, 1),
            Sampled("chacha20-poly1305", 1e3, 1024, 10_000),
            Sampled("chacha20-poly1305", 5e6, 1 << 20, 1));

        Assert.Equal("10,001 files together, estimated from 2 (as 10.8 MB): ChaCha20-Poly1305 from dotnet", answer[0].Title);
        Assert.StartsWith("By that estimate it encrypts in 15 ms", answer[0].Text);
        Assert.StartsWith("Largest sampled file", answer[2].Title);
    }

    [Fact]
    public void Legacy_unreviewed_and_short_keyed_ciphers_are_never_recommended()
    {
        CaseResult plugIn = Case("aes", 1) with { Algorithm = "mine", Title = "Mine", Standing = StandingLevel.Unreviewed };

        Assert.Equal(
            ["No recommendation", "Not for new data, however fast"],
            AnswerFor(Case("3des", 1e6), Case("blowfish-64", 1e6), plugIn).Select(callout => callout.Title));
    }

    [Fact]
    public void A_run_without_figures_says_so()
    {
        Assert.Equal("Nothing was measured", Assert.Single(AnswerFor()).Title);
        Assert.Equal(
            ["1 case failed", "Nothing was measured"],
            AnswerFor(Case("aes", 1).Ended(CaseStatus.Failed, "It crashed.")).Select(callout => callout.Title));
    }

    [Fact]
    public void An_interrupted_run_is_answered_from_the_direction_that_it_finished()
    {
        RunResults run = Run(Case("xor", 1e3), Case("xor", 1e3).Decrypting(), Case("aes-gcm", 1e6)) with { Complete = false };
        Callout[] answer = [.. SweepReport.Build([run]).Blocks.OfType<Callout>()];

        Assert.Equal("The run was interrupted", answer[0].Title);
        Assert.StartsWith("It encrypts in 1 ms (1,000 MB/s).", answer[1].Text);
    }

    [Fact]
    public void The_largest_input_is_the_largest_that_a_safe_cipher_finished()
    {
        Callout[] answer = AnswerFor(Case("aes-gcm", 1e3, 1024), Case("aes-gcm", 1e6), Case("xor", 1e6, 1 << 30));

        Assert.StartsWith("Largest input (1 MB)", answer[1].Title);
    }

    [Fact]
    public void Files_that_nothing_finished_are_not_spoken_for()
    {
        CaseResult result = Case("aes-gcm", 1e6);
        Callout[] answer = AnswerFor(
            result.OnFile("a"), result.OnFile("b"), result.OnFile("c").Ended(CaseStatus.Skipped, "Slow."));

        Assert.StartsWith("2 of your 3 files together", answer[0].Title);
    }

    [Fact]
    public void Nothing_is_ranked_across_conditions()
    {
        Document report =
            SweepReport.Build([Run(Case("aes-gcm", 1e6), Case("chacha20-poly1305", 1e3).Under(Condition.Threads, 2))]);

        Assert.Equal(
            [
                "1 thread | 1 MB files | AES-GCM-256 from dotnet | – | –",
                "2 threads | 1 MB files | ChaCha20-Poly1305 from dotnet | – | –",
            ],
            report.TableNamed("fastest safe choice").Lines());
        Assert.Contains("CBC encryption can't be split", report.InTerminal().Unwrapped());
    }

    [Fact]
    public void Conditions_are_named_by_what_differs()
    {
        CaseResult cold = Case("aes", 1e6).Under(Condition.Io, IoStyle.Memory).Under(Condition.Start, StartMode.Cold);
        Table table = SweepReport.Build([Run(cold, cold.Under(Condition.HardwareAes, HardwareAes.Off))])
            .TableNamed("side by side");

        Assert.Equal(["hardware AES on", "hardware AES off"], table.Columns.Skip(2).Select(column => column.Title));
    }

    [Fact]
    public void The_terminal_starts_with_a_choice_for_each_size_and_its_caveats_on_one_screen()
    {
        (string Cipher, string Provider, double PerByte)[] contenders =
        [
            ("aes-gcm", "dotnet", 0.5), ("aes-gcm", "libgcrypt", 0.25), ("chacha20-poly1305", "dotnet", 0.7),
            ("chacha20-poly1305", "bouncycastle", 3.5), ("chacha20-poly1305", "tuned", 0.6), ("3des", "dotnet", 40),
            ("xor", "builtin", 0.1),
        ];
        RunResults run = Run(
            from size in SweepRequest.DefaultSizes(quick: false).Prepend(200)
            from one in contenders
            let result = Case(one.Cipher, size * one.PerByte, size, one.Provider, rounds: 5)
            select size == 200 ? result.Under(Condition.Io, IoStyle.Memory) : result);

        string screen = SweepReport.Summary([run]).InTerminal();

        Assert.InRange(screen.Count('\n'), 20, 48);
        Assert.All(
            ["200 B messages", "1 KB files", "100 KB files", "1 MB files", "10 MB files", "100 MB files"],
            row => Assert.Matches($@"{row} +AES-GCM-256 from dotnet +1\.40× \S+ +clear", screen));
        Assert.All(
            [
                "The next choice is ChaCha20-Poly1305 from dotnet", "libgcrypt is 2.00×", "for measurement only",
                "5.00× as fast as from its default, bouncycastle", "holds the whole file in memory: 50 MB for 100 MB",
                "sealed format", "Inputs of 1 KB were timed as files", "3DES-168 (legacy)",
            ],
            words => Assert.Contains(words, screen.Unwrapped()));
    }

    [Fact]
    public void A_lead_over_a_cipher_that_ran_on_one_library_says_so() => Assert.Contains(
        "ChaCha20-Poly1305 ran only on bouncycastle",
        SweepReport.Summary([Run(Case("aes-gcm", 1e6), Case("chacha20-poly1305", 6e6, provider: "bouncycastle"))]).InTerminal()
            .Unwrapped());

    private static Callout[] AnswerFor(params CaseResult[] cases) =>
        [.. SweepReport.Build([Run(cases)]).Blocks.OfType<Callout>()];
}
