using CipherBench.Engines;

namespace CipherBench.TestCiphers;

/// <summary>Ciphers whose costs are known, for the checks on the method in benchmarks/.</summary>
public sealed class KnownCosts : ICipherPlugin
{
    private const int Multiplications = 5000;
    private const int CallsPerStall = 50;

    private static ulong _product = 3;
    private static long _calls;
    private static byte[]? _garbage;

    public CipherCatalog Extend(CipherCatalog catalog)
    {
        if (Environment.GetEnvironmentVariable("CIPHERBENCH_TEST_KNOWN_COSTS") is null)
        {
            return catalog;
        }

        // The second does twice the work of the first in all, with half of it in one call of fifty.
        return catalog
            .WithAlgorithm(Define("steady", () => Multiply(1)))
            .WithAlgorithm(Define("stalling", () => Multiply(++_calls % CallsPerStall == 0 ? 1 + CallsPerStall : 1)))
            .WithAlgorithm(Define("allocating", () => Volatile.Write(ref _garbage, new byte[16 * 1024])));
    }

    private static CipherAlgorithm Define(string name, Action work) =>
        new(name, CipherFamily.Stream, [128], new CipherProvider("known", _ => new Engine(work))) { IvSize = 0 };

    private static void Multiply(int times)
    {
        ulong product = _product | 1;
        for (int step = 0; step < times * Multiplications; step++)
        {
            product *= product;
        }

        _product = product;
    }

    private sealed class Engine(Action work) : StreamEngine
    {
        public override void Start(ReadOnlySpan<byte> nonce) => work();

        public override void Transform(ReadOnlySpan<byte> input, Span<byte> output)
        {
            for (int i = 0; i < input.Length; i++)
            {
                output[i] = (byte)~input[i];
            }
        }
    }
}
