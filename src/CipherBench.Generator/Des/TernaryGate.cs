namespace CipherBench.Generator.Des;

/// <summary>Any function of three earlier gates, which is one instruction in AVX-512.</summary>
/// <remarks>Bit <c>4a + 2b + c</c> of the function is the result. A gate with two operands has C equal to B.</remarks>
internal readonly record struct TernaryGate(int A, int B, int C, int Function)
{
    public const int Cases = 8;

    /// <summary>Makes the gate on these operands that is true wherever they look as they do on one of the given rows.</summary>
    public static TernaryGate Fit(int a, int b, int c, ReadOnlySpan<ulong> tables, ulong trueRows)
    {
        int function = 0;
        for (int index = 0; index < Cases; index++)
        {
            function |= (RowsOf(index, tables[a], tables[b], tables[c]) & trueRows) != 0 ? 1 << index : 0;
        }

        return new TernaryGate(a, b, c, function);
    }

    /// <summary>Returns the gate's truth table, given those of the gates before it.</summary>
    public ulong Evaluate(ReadOnlySpan<ulong> tables)
    {
        ulong table = 0;
        for (int index = 0; index < Cases; index++)
        {
            table |= RowsOf(index, tables[A], tables[B], tables[C]) & Spread(Function >> index);
        }

        return table;
    }

    public bool Reads(int gate) => A == gate || B == gate || C == gate;

    private static ulong RowsOf(int index, ulong a, ulong b, ulong c) =>
        ~((a ^ Spread(index >> 2)) | (b ^ Spread(index >> 1)) | (c ^ Spread(index)));

    private static ulong Spread(int lowestBit) => (ulong)-(long)(lowestBit & 1);
}
