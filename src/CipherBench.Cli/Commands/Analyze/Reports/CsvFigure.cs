using CipherBench.Cli.Commands.Analyze.Images;
using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Analyze.Statistics;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Commands.Analyze.Reports;

/// <summary>One row of an analysis's results.csv. Every analysis has the same columns, and one row for each figure.</summary>
internal sealed record CsvFigure(CipherLabel? Cipher, string Experiment, string? Channel, string Metric, double? Value)
{
    public Estimate? Interval { get; init; }

    public Check? Check { get; init; }

    public static CsvFigure Of(CipherLabel? cipher, string experiment, string? channel, string metric, Check? check) =>
        new(cipher, experiment, channel, metric, check?.Value) { Check = check };

    public static IEnumerable<CsvFigure> Of(CipherLabel? cipher, string experiment, IEnumerable<ChannelFigures> channels) =>
        channels.SelectMany(channel => channel.WithBytes()).SelectMany<ChannelFigures, CsvFigure>(channel =>
        [
            Of(cipher, experiment, channel.Name, "entropy", channel.Entropy),
            Of(cipher, experiment, channel.Name, "chiSquare", channel.ChiSquare),
            Of(cipher, experiment, channel.Name, "horizontal", channel.Horizontal),
            Of(cipher, experiment, channel.Name, "vertical", channel.Vertical),
            Of(cipher, experiment, channel.Name, "diagonal", channel.Diagonal),
        ]);

    public static IEnumerable<CsvFigure> Of(
        CipherLabel? cipher, string experiment, IEnumerable<ChannelFigures> channels, IEnumerable<Difference>? differences) =>
        channels.Zip(differences ?? []).SelectMany<(ChannelFigures Channel, Difference Pair), CsvFigure>(one =>
        [
            Of(cipher, experiment, one.Channel.Name, "npcr", one.Pair.Npcr),
            Of(cipher, experiment, one.Channel.Name, "uaci", one.Pair.Uaci),
        ]);

    public static string Write(IEnumerable<CsvFigure> figures) => Csv.Write(
        [
            ("algorithm", figure => figure.Cipher?.Algorithm),
            ("keyBits", figure => figure.Cipher?.KeyBits),
            ("provider", figure => figure.Cipher?.Provider),
            ("experiment", figure => figure.Experiment),
            ("channel", figure => figure.Channel),
            ("metric", figure => figure.Metric),
            ("value", figure => figure.Value),
            ("intervalLow", figure => figure.Interval?.Low),
            ("intervalHigh", figure => figure.Interval?.High),
            ("expected", figure => figure.Check?.Expected),
            ("criticalLow", figure => figure.Check?.Low),
            ("criticalHigh", figure => figure.Check?.High),
            ("pValue", figure => figure.Check?.PValue),
            ("verdict", figure => figure.Check?.Verdict),
        ],
        figures,
        newLine: "\n");
}
