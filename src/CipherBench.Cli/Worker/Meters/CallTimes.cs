using System.Diagnostics;

namespace CipherBench.Cli.Worker.Meters;

/// <summary>Counts calls by how long they took, in steps of under 1%, so that any number of them fits in fixed memory.</summary>
internal sealed class CallTimes
{
    // The top of a float, its exponent and seven more bits, rises with its value.
    private const int DroppedBits = 16;
    private const int Doublings = 64;
    private const int StepsInADoubling = 128;

    private static readonly int FirstStep = BitConverter.SingleToInt32Bits(1) >> DroppedBits;

    private readonly long[] _counts = new long[Doublings * StepsInADoubling];

    public void Add(long ticks) => _counts[(BitConverter.SingleToInt32Bits(Math.Max(1, ticks)) >> DroppedBits) - FirstStep]++;

    public void Add(CallTimes other)
    {
        for (int step = 0; step < _counts.Length; step++)
        {
            _counts[step] += other._counts[step];
        }
    }

    /// <summary>Gives the time that this share of the calls didn't exceed.</summary>
    public double QuantileNs(double share)
    {
        double wanted = share * _counts.Sum();
        int step = 0;
        for (long seen = _counts[0]; seen < wanted; seen += _counts[step])
        {
            step++;
        }

        return BitConverter.Int32BitsToSingle((step + FirstStep) << DroppedBits) * 1e9 / Stopwatch.Frequency;
    }
}
