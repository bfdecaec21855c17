using CipherBench.Engines;

namespace CipherBench.Framing;

/// <summary>The engines of one call: a lead, and one more for each further thread once work is split.</summary>
internal sealed class EngineTeam<TEngine> : IDisposable
    where TEngine : CipherEngine
{
    // Waking a thread costs about as much as the fastest cipher needs for this many bytes.
    private const int LongestPiece = 256 * 1024;

    // Several pieces to a thread even out a helper's late start, but each costs a call into the engine.
    private const int ShortestPiece = 64 * 1024;
    private const int PiecesPerThread = 8;

    private readonly Func<TEngine> _create;
    private readonly TEngine?[] _engines;

    public EngineTeam(int threads, Func<TEngine> create)
    {
        _create = create;
        _engines = new TEngine?[threads];
        _engines[0] = Lead = create();
    }

    public delegate void IndexedWork(TEngine engine, ReadOnlySpan<byte> input, Span<byte> output, int index);

    public delegate void RangeWork(TEngine engine, ReadOnlySpan<byte> input, Span<byte> output, int start, int length);

    public TEngine Lead { get; }

    public bool IsWorthSplitting(int length) => _engines.Length > 1 && length >= 2 * LongestPiece;

    /// <summary>Cuts the input into ranges that start on a block, and shares them out.</summary>
    public void Split(ReadOnlySpan<byte> input, Span<byte> output, int blockSize, RangeWork work)
    {
        int piece = Math.Clamp(input.Length / (PiecesPerThread * _engines.Length), ShortestPiece, LongestPiece);
        piece -= piece % ShortestPiece;
        piece -= piece % blockSize;

        // Each thread's last piece goes in quarters, so that the threads finish closer together.
        int whole = Math.Max(0, (input.Length / piece) - _engines.Length);
        int quarter = Math.Max(1, piece / 4 / blockSize) * blockSize;
        ForEach(whole + ((input.Length - (whole * piece) - 1) / quarter) + 1, input, output, (engine, source, target, index) =>
        {
            int start = index < whole ? index * piece : (whole * piece) + ((index - whole) * quarter);
            work(engine, source, target, start, Math.Min(index < whole ? piece : quarter, source.Length - start));
        });
    }

    /// <summary>Runs numbered pieces of work. Threads take the next as they finish, so a slow core holds nobody up.</summary>
    public unsafe void ForEach(int count, ReadOnlySpan<byte> input, Span<byte> output, IndexedWork work)
    {
        int lanes = Math.Min(count, _engines.Length);
        if (lanes <= 1)
        {
            for (int index = 0; index < count; index++)
            {
                work(Lead, input, output, index);
            }

            return;
        }

        // A span can't cross threads, so each lane rebuilds it from the pinned address.
        fixed (byte* source = input, target = output)
        {
            (nint from, int fromLength, nint to, int toLength) = ((nint)source, input.Length, (nint)target, output.Length);
            SharedWork.Run(count, lanes, (lane, index) => work(
                _engines[lane] ??= _create(),
                new ReadOnlySpan<byte>((byte*)from, fromLength),
                new Span<byte>((byte*)to, toLength),
                index));
        }
    }

    public void Dispose()
    {
        foreach (TEngine? engine in _engines)
        {
            engine?.Dispose();
        }
    }
}
