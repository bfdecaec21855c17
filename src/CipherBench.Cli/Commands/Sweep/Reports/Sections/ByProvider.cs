using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Cli.Commands.Sweep.Reports.Sections;

/// <summary>The same cipher from different libraries.</summary>
internal static class ByProvider
{
    public static IEnumerable<Block> Of(Scenario scenario)
    {
        Contender[] rivals = [.. Rivals(scenario).SelectMany(cipher => cipher)];
        if (rivals.Length == 0)
        {
            return [];
        }

        const string Caption = "Throughput by provider: higher is better. The thin lines are 95% intervals.";
        Input input = scenario.Inputs[^1];
        Chart[] charts = Figures.Bars(scenario, rivals, input, Figures.Throughput, Figures.RateOf);
        return
        [
            .. charts.Length == 0 ? Array.Empty<Block>() : [new Figure(scenario.Qualify("providers"), Caption, charts)],
            .. Tables(scenario, scenario.ShownInputs, withRates: true),
        ];
    }

    public static IEnumerable<Block> Tables(Scenario scenario, IReadOnlyList<Input> inputs, bool withRates)
    {
        Contender[][] ciphers = [.. Rivals(scenario)];
        if (ciphers.Length == 0)
        {
            return [];
        }

        return
        [
            .. inputs.Select(input => Table(scenario, ciphers, input, withRates)).Where(table => table.Rows.Count > 0),
            new Paragraph(
                "Speeds are relative to the fastest native library for that cipher, or to the fastest provider where there "
                + $"is none, with 95% intervals. {Caveats(ciphers.SelectMany(cipher => cipher))}",
                Tone.Muted),
        ];
    }

    /// <summary>Explains what stands against some providers, or gives null if nothing does.</summary>
    public static string? Caveats(IEnumerable<Contender> contenders) => Words.Sentences(
        from contender in contenders
        where contender.ProviderCaveat is not null
        group contender.Provider by (contender.ProviderCaveat, contender.IsNative) into names
        let why = names.Key.IsNative ? ": a yardstick that this tool calls, and that the CipherBench library doesn't offer" : ""
        select $"{Words.Listed(names)} {(names.Distinct().Count() > 1 ? "are" : "is")} {names.Key.ProviderCaveat}{why}.")
        is { Length: > 0 } caveats ? caveats : null;

    private static IEnumerable<Contender[]> Rivals(Scenario scenario) => scenario.Contenders
        .Where(contender => scenario.CasesOf(contender).Any())
        .GroupBy(contender => contender.Cipher, (_, providers) => providers.ToArray())
        .Where(providers => providers.Length > 1);

    private static Table Table(Scenario scenario, Contender[][] ciphers, Input input, bool withRates)
    {
        IEnumerable<T> PerDirection<T>(Func<Direction, T> rate, Func<Direction, T> ratio) =>
            scenario.Directions.SelectMany(
                direction => withRates ? [rate(direction), ratio(direction)] : new[] { ratio(direction) });

        IEnumerable<Cell[]> rows =
            from providers in ciphers
            let references = scenario.Directions.ToDictionary(
                direction => direction, direction => Reference(scenario, providers, input, direction))
            from contender in providers
            where scenario.Directions.Any(direction => scenario.Find(contender, input, direction) is not null)
            select (Cell[])
            [
                Tagging.Named(contender, contender.Title),
                contender.Provider,
                .. PerDirection(
                    direction => Cells.Rate(scenario.Find(contender, input, direction)),
                    direction => Relative(scenario.Find(contender, input, direction), references[direction])),
            ];
        IEnumerable<Column> columns = PerDirection(
            direction => Column.Number($"{Cells.Verb(direction)} MB/s") with { Tags = Tagging.Of(direction) },
            direction => Column.Number($"{Cells.Verb(direction)}, relative") with { Tags = Tagging.Of(direction) });
        string caption = scenario.Qualify($"Providers on {input.Label}");
        return new Table(caption, caption, ["Cipher", "Provider", .. columns], [.. rows]) { Tags = Tagging.Of(input) };
    }

    private static CaseResult? Reference(Scenario scenario, Contender[] providers, Input input, Direction direction) => (
        from contender in providers
        let result = scenario.Find(contender, input, direction)
        where result is not null
        orderby contender.IsNative descending, result.MedianNs
        select result).FirstOrDefault();

    private static Cell Relative(CaseResult? result, CaseResult? reference) =>
        result is null ? Cell.Missing
        : ReferenceEquals(result, reference) ? new Cell("reference", 1, Tone.Muted)
        : Cells.AsFast(reference!.Samples.Over(result.Samples));
}
