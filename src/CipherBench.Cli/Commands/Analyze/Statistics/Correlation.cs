using System.Numerics;

namespace CipherBench.Cli.Commands.Analyze.Statistics;

/// <summary>Pearson's correlation of pairs of 8-bit or 16-bit values, from exact sums that grow a span at a time.</summary>
internal sealed class Correlation
{
    // The products of this many pairs still add up within 32 bits.
    private const int LongestRun = 32 * 1024;

    private long _pairs, _x, _y, _xx, _yy, _xy;

    /// <summary>Adds the pairs that two spans of one length make.</summary>
    public void Add(ReadOnlySpan<byte> first, ReadOnlySpan<byte> second)
    {
        _pairs += first.Length;
        int done = 0;
        while (first.Length - done >= Vector<byte>.Count)
        {
            int run = Math.Min(LongestRun, (first.Length - done) / Vector<byte>.Count * Vector<byte>.Count);
            AddVectors(first.Slice(done, run), second.Slice(done, run));
            done += run;
        }

        for (; done < first.Length; done++)
        {
            AddPair(first[done], second[done]);
        }
    }

    /// <summary>Adds pairs of 16-bit values. The sums hold two thousand million of them.</summary>
    public void Add(ReadOnlySpan<ushort> first, ReadOnlySpan<ushort> second)
    {
        _pairs += first.Length;
        for (int at = 0; at < first.Length; at++)
        {
            AddPair(first[at], second[at]);
        }
    }

    /// <summary>Judges the coefficient, or gives null where it is undefined because one side never varies.</summary>
    public Check? Judge()
    {
        double spread = Math.Sqrt(Centred(_xx, _x, _x) * Centred(_yy, _y, _y));
        return spread == 0
            ? null
            : Check.OfNormal(_pairs, Math.Clamp(Centred(_xy, _x, _y) / spread, -1, 1), 0, 1 / Math.Sqrt(_pairs));
    }

    private static Vector<uint> Total(Vector<ushort> low, Vector<ushort> high) =>
        Vector.WidenLower(low) + Vector.WidenUpper(low) + Vector.WidenLower(high) + Vector.WidenUpper(high);

    private double Centred(long products, long left, long right) =>
        (double)(((Int128)_pairs * products) - ((Int128)left * right));

    private void AddPair(long x, long y)
    {
        _x += x;
        _y += y;
        _xx += x * x;
        _yy += y * y;
        _xy += x * y;
    }

    private void AddVectors(ReadOnlySpan<byte> first, ReadOnlySpan<byte> second)
    {
        Vector<uint> x = default, y = default, xx = default, yy = default, xy = default;
        for (int at = 0; at < first.Length; at += Vector<byte>.Count)
        {
            Vector.Widen(new Vector<byte>(first[at..]), out Vector<ushort> xLow, out Vector<ushort> xHigh);
            Vector.Widen(new Vector<byte>(second[at..]), out Vector<ushort> yLow, out Vector<ushort> yHigh);
            x += Total(xLow, xHigh);
            y += Total(yLow, yHigh);
            xx += Total(xLow * xLow, xHigh * xHigh);
            yy += Total(yLow * yLow, yHigh * yHigh);
            xy += Total(xLow * yLow, xHigh * yHigh);
        }

        (_x, _y) = (_x + Vector.Sum(x), _y + Vector.Sum(y));
        (_xx, _yy, _xy) = (_xx + Vector.Sum(xx), _yy + Vector.Sum(yy), _xy + Vector.Sum(xy));
    }
}
