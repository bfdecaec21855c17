using CipherBench.Cli.Commands.Analyze.Statistics;
using CipherBench.Cli.Model.Statistics;
using MathNet.Numerics.Distributions;

namespace CipherBench.Cli.Commands.Analyze.Avalanche;

/// <summary>Counts how often each output bit changes with each input bit. Trials may be added from any thread.</summary>
internal sealed class FlipTally(int inputBits, int outputBytes, int trials)
{
    private readonly int[] _changes = new int[inputBits * outputBytes * 8];
    private readonly double[] _percentByTrial = new double[trials];

    /// <summary>Adds a trial, given its ciphertext and a way to get the ciphertext with one input bit flipped.</summary>
    public void Add(int trial, byte[] ciphertext, Func<int, byte[]> withFlipped)
    {
        byte[][] outputs = [.. Enumerable.Range(0, inputBits).Select(withFlipped)];
        int changed = 0;
        lock (_changes)
        {
            int cell = 0;
            foreach (byte[] output in outputs)
            {
                for (int bit = 0; bit < outputBytes * 8; bit++)
                {
                    int change = ((output[bit >> 3] ^ ciphertext[bit >> 3]) >> (7 - (bit & 7))) & 1;
                    _changes[cell++] += change;
                    changed += change;
                }
            }
        }

        _percentByTrial[trial] = 100.0 * changed / _changes.Length;
    }

    public FlipEffect Summarize(bool usesKeystream)
    {
        int outputBits = outputBytes * 8;
        long samples = (long)trials * _changes.Length;
        var percent = Mean.Of(_percentByTrial);
        return new FlipEffect
        {
            InputBits = inputBits,
            OutputBits = outputBits,
            ChangedPercent = percent,
            Mean = Check.OfNormal(samples, percent.Value, 50, 50 / Math.Sqrt(samples)),
            WorstCell = JudgeWorstCell(samples),
            OneBitByDesign = usesKeystream && IsDiagonal(outputBits),
            Matrix = [.. _changes.Select(count => (byte)Math.Round(100.0 * count / trials))],
        };
    }

    private bool IsDiagonal(int columns) =>
        _changes.Index().All(cell => cell.Item == (cell.Index / columns == cell.Index % columns ? trials : 0));

    /// <summary>Judges the worst cell against the worst of as many fair coins, each tossed once a trial.</summary>
    private Check JudgeWorstCell(long samples)
    {
        // chance[k] is the chance that some coin shows one of its sides at most k times.
        double[] chance = new double[(trials / 2) + 1];
        double tail = 0;
        for (int count = 0; count < chance.Length; count++)
        {
            tail = Math.Min(1, tail + (2 * Binomial.PMF(0.5, trials, count)));
            chance[count] = tail < 1e-12 ? tail * _changes.Length : 1 - Math.Pow(1 - tail, _changes.Length);
        }

        double Distance(int count) => 50 - (100.0 * count / trials);
        double Quantile(double level) => Distance(Array.FindIndex(chance, value => value >= level));

        int rarest = _changes.Min(count => Math.Min(count, trials - count));
        return Check.Of(samples, Distance(rarest), Quantile(0.5), null, Quantile(Check.Alpha), chance[rarest]);
    }
}
