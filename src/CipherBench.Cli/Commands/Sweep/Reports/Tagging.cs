using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Documents;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Sweep.Reports;

/// <summary>Says what each part of a sweep's report is about, for the page's controls and for parts that are saved.</summary>
internal static class Tagging
{
    public static Tags Of(Contender contender) => Of(contender.Example) with { Size = null, Direction = null };

    public static Tags Of(Input input) => new() { Size = ByteSize.Format(input.Bytes) };

    public static Tags Of(Direction direction) => new() { Direction = Names.Of(direction) };

    public static Tags Of(TimedResult result)
    {
        var timed = result as CaseResult;
        string? mode = (result.Mode ?? (timed?.Family == CipherFamily.Cbc ? BlockMode.Cbc.Name : null))?.ToUpperInvariant();
        return new Tags
        {
            Cipher = mode is null ? result.Title : result.Title.Replace($"-{mode}", "", StringComparison.Ordinal),
            Library = result.Provider,
            Mode = mode ?? Tags.NoMode,
            Size = timed is null ? null : ByteSize.Format(timed.PlaintextBytes),
            Direction = timed is null ? null : Names.Of(timed.Direction),
        };
    }

    /// <summary>Gives the first cell of a contender's row.</summary>
    public static Cell Named(Contender contender, string? name = null) => new(name ?? contender.Name) { Tags = Of(contender) };

    public static Cell[] Row(Tags tags, params Cell[] cells) => [cells[0] with { Tags = tags }, .. cells[1..]];

    /// <summary>Adds a scenario's conditions to its tables and figures.</summary>
    public static IEnumerable<Block> Under(Scenario scenario, IEnumerable<Block> blocks)
    {
        string conditions = $"Conditions: {string.Join(", ", Condition.All.Select(scenario.Conditions.Label))}.";
        return blocks.Select(block => block with { Setting = conditions });
    }
}
