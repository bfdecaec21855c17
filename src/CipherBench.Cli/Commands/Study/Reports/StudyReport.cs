using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Study.Reports;

/// <summary>A study run's report: the verdicts, each study's tables beside ours, and the evidence.</summary>
internal static class StudyReport
{
    private const string Scope =
        "A verdict is about this machine and these libraries, and says nothing of the set-up on which the claim was made. "
        + "Each ratio has its 95% interval in brackets; a claim is inconclusive where that straddles what it expects.";

    public static Document Build(RunResults results) => Frame(
        results,
        [
            .. Overview(results, inFull: true),
            .. StudyCharts.Claims(results.Claims),
            .. results.Studies.SelectMany(study => Section(study, results, inFull: true)),
            .. KeySearches(results),
            .. SweepOutput.Evidence(results),
        ]);

    /// <summary>For the terminal, where the end is what stays in sight, so the table of all claims comes last.</summary>
    public static Document Summary(RunResults results) => Frame(
        results,
        [.. results.Studies.SelectMany(study => Section(study, results, inFull: false)), .. Overview(results, inFull: false)]);

    public static Document Listing(IEnumerable<StudyDefinition> studies) => new(
        "Built-in studies",
        [
            .. studies.SelectMany(study => new Block[]
            {
                new Heading(study.Name),
                new Paragraph(study.Citation ?? study.Title),
                new BulletList([.. study.Claims.Select(claim => $"{claim.Id}: {claim.Text}")]),
            }),
            new Paragraph("Run one with 'cipherbench study run NAME', or all of them with 'cipherbench study run all'."),
        ]);

    private static Document Frame(RunResults results, IReadOnlyList<Block> blocks) =>
        new(results.Studies is [var only] ? only.Title : "Published cipher comparisons, run again", blocks)
        {
            Subtitle = MachineFacts.Brief(results.Machine),
        };

    private static IEnumerable<Block> Overview(RunResults results, bool inFull)
    {
        if (!results.Complete)
        {
            yield return new Callout(Tone.Warning, "The run was interrupted", "Some studies or follow-ups were not reached.");
        }

        if (results.Studies.Any(study => study.Differences.Contains(StudyResult.QuickNote)))
        {
            yield return new Callout(Tone.Warning, "A quick run", StudyResult.QuickNote);
        }

        int failed = results.Cases.Count(result => result.Status == CaseStatus.Failed);
        if (failed > 0)
        {
            string reason = results.Cases.First(result => result.Status == CaseStatus.Failed).Reason ?? "";
            yield return new Callout(Tone.Bad, $"{Numbers.Count(failed, "case")} failed", reason);
        }

        if (results.Claims.Count > 0)
        {
            yield return new Heading("Verdicts");
            yield return new Callout(Tone.Neutral, ClaimBlocks.Tally(results.Claims), Scope);
            yield return ClaimBlocks.Overview(results.Claims, inFull);
        }
    }

    private static IEnumerable<Block> Section(StudyResult study, RunResults results, bool inFull)
    {
        yield return new Heading(results.Studies.Count > 1 ? $"{study.Name}: {study.Title}" : "The study");
        if (study.Citation is not null)
        {
            yield return new Paragraph(study.Citation, Tone.Muted);
        }

        if (study.PublishedSetup is not null)
        {
            yield return new Paragraph($"Published set-up: {study.PublishedSetup}");
        }

        if (study.AsPublished.Count > 0)
        {
            yield return new Heading("The run as published", 2);
            yield return new BulletList(
            [
                .. study.AsPublished.Select(
                    part => $"{(part.IsGuess ? "A guess" : "From the paper")}: {part.Setting}. {part.Basis}"),
            ]);
        }

        yield return new Heading("Where this run differs", 2);
        yield return new BulletList(study.Differences);

        Table[] tables = [.. study.Tables.Select(
            table => PublishedTables.Beside(table, study.Name, inFull)).OfType<Table>()];
        IEnumerable<Block> claims =
            results.Claims.Where(claim => claim.Study == study.Name).SelectMany(claim => ClaimBlocks.Detail(claim, inFull));
        Block[] heading = tables.Length == 0 ? [] : [new Heading("Published figures beside this run's", 2)];
        foreach (Block block in heading.Concat(StudyCharts.Published(study)).Concat(tables).Concat(claims))
        {
            yield return block;
        }
    }

    private static Block[] KeySearches(RunResults results) => results.KeySearches.Count == 0 ? [] :
    [
        new Heading("Key searches"),
        new Table(
            "key-searches",
            "The real searches that the brute-force years are projected from",
            ["Cipher", "Provider", Column.Number("Keys tried"), Column.Number("Keys per second"), "Planted key"],
            [
                .. results.KeySearches.Select(search => new Cell[]
                {
                    search.Cipher,
                    search.Provider,
                    Numbers.Count(search.Result.KeysTried),
                    Numbers.Plain(search.Result.KeysPerSecond.Value),
                    search.Result.FoundKey is null ? "not found" : "found",
                }),
            ]),
    ];
}
