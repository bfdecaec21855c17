using System.Text.Json.Nodes;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Model.Statistics;

namespace CipherBench.Tool.Tests.Results;

public class SamplesTests
{
    [Fact]
    public void A_stored_run_that_took_turns_keeps_its_figures()
    {
        string path = StoredResults.PathOf("turns-v1.json");
        JsonArray stored = JsonNode.Parse(File.ReadAllText(path))!["cases"]!.AsArray();

        Assert.All(ResultsFile.Load(path).Cases, (result, index) =>
        {
            Assert.Equal(1, result.MedianNs!.Value / (double)stored[index]!["medianNs"]!, 1e-9);
            Assert.Equal(1, result.HighNs!.Value / (double)stored[index]!["highNs"]!, 1e-9);
        });
    }

    [Fact]
    public void Drift_is_taken_out_as_strongly_as_the_case_follows_the_yardstick()
    {
        // This case slows down with the square of the yardstick.
        static Samples Run(string name, params double[] yardstick) => new(
            [.. yardstick.Select(time => new[] { 100 * time * time })],
            new TurnRecord(name, [.. Enumerable.Range(1, yardstick.Length)], yardstick, null, 0));

        double change = Run("b", 1.1, 1.2, 1.3, 1.15, 1.25, 1.2).ChangeFrom(Run("a", 0.9, 1, 1.1, 0.95, 1.05, 1), 0.95).Value;

        Assert.InRange(change, 1, 1.05);
    }
}
