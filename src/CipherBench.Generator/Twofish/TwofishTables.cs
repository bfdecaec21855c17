namespace CipherBench.Generator.Twofish;

/// <summary>The fixed parts of Twofish, from sections 4.2 and 4.3 of "Twofish: A 128-Bit Block Cipher".</summary>
internal static class TwofishTables
{
    private const int MdsPolynomial = 0x169;
    private const int ReedSolomonPolynomial = 0x14D;

    // The four 4-bit permutations t0 to t3 from which each q is built, one hexadecimal digit an entry.
    private static readonly string[] Q0 = ["817D6F320B59ECA4", "ECB81235F4A6709D", "BA5E6D90C8F32471", "D7F4126E9B3085CA"];
    private static readonly string[] Q1 = ["28BDF76E31940AC5", "1E2B4C376DA5F908", "4C75169A0ED82B3F", "B951C3DE647F208A"];

    private static readonly int[] MdsFactors = [0x01, 0x5B, 0xEF];

    private static readonly byte[][] Mds =
    [
        [0x01, 0xEF, 0x5B, 0x5B],
        [0x5B, 0xEF, 0xEF, 0x01],
        [0xEF, 0x5B, 0x01, 0xEF],
        [0xEF, 0x01, 0xEF, 0x5B],
    ];

    private static readonly byte[][] ReedSolomon =
    [
        [0x01, 0xA4, 0x55, 0x87, 0x5A, 0x58, 0xDB, 0x9E],
        [0xA4, 0x56, 0x82, 0xF3, 0x1E, 0xC6, 0x68, 0xE5],
        [0x02, 0xA1, 0xFC, 0xC1, 0x47, 0xAE, 0x3D, 0x19],
        [0xA4, 0x55, 0x87, 0x5A, 0x58, 0xDB, 0x9E, 0x03],
    ];

    public static SourceFile Write() => new SourceFile(nameof(TwofishTables), nameof(TwofishTables))
        .AddTable("Q0", "The permutation q0.", Enumerable.Range(0, 256).Select(x => Permute(Q0, x)))
        .AddTable("Q1", "The permutation q1.", Enumerable.Range(0, 256).Select(x => Permute(Q1, x)))
        .AddTable(
            "Mds",
            "For each byte of a word, 256 entries: the last q of the function h, times that byte's MDS column.",
            from column in Enumerable.Range(0, 4)
            from x in Enumerable.Range(0, 256)
            select MultiplyColumn(Mds, column, Permute(column % 2 == 0 ? Q1 : Q0, x), MdsPolynomial))
        .AddTable(
            "ReedSolomon",
            "What each of 64 key bits, lowest first, adds to a word of the S-box key.",
            Enumerable.Range(0, 64).Select(bit => MultiplyColumn(ReedSolomon, bit / 8, 1 << (bit % 8), ReedSolomonPolynomial)))
        .AddTable("Mix", "The linear map by which a q's upper nibble enters its second index.", Nibbles(Mix))
        .AddTable(
            "Stages",
            "For q0 and q1, six shuffles: t0, t0 mixed and t1; then t3, t3 mixed and t2.",
            new[] { Q0, Q1 }.SelectMany(t => Stage(t, 0, 1).Concat(Stage(t, 3, 2))))
        .AddTable(
            "Products",
            "For q0 and q1, six shuffles: the shares of t2 and of t3 in its output times 01, 5B and EF.",
            from t in new[] { Q0, Q1 }
            from factor in MdsFactors
            from table in Enumerable.Range(2, 2)
            from product in Nibbles(x => (int)Multiply(Look(t, table, x) << (4 * (table - 2)), factor, MdsPolynomial))
            select product)
        .AddTable("Multipliers", "Multiplication by 5B and by EF, as GFNI's bit matrices.", MdsFactors[1..].Select(BitMatrix));

    /// <summary>The highest byte says which bits of the input make the lowest bit of the product, and so on down.</summary>
    private static ulong BitMatrix(int factor)
    {
        ulong matrix = 0;
        for (int input = 0; input < 8; input++)
        {
            ulong product = Multiply(1 << input, factor, MdsPolynomial);
            for (int output = 0; output < 8; output++)
            {
                matrix |= ((product >> output) & 1) << ((8 * (7 - output)) + input);
            }
        }

        return matrix;
    }

    private static IEnumerable<byte> Nibbles(Func<int, int> function) => Enumerable.Range(0, 16).Select(x => (byte)function(x));

    private static IEnumerable<byte> Stage(string[] t, int upper, int lower) =>
        [.. Nibbles(x => Look(t, upper, x)), .. Nibbles(x => Mix(Look(t, upper, x))), .. Nibbles(x => Look(t, lower, x))];

    /// <summary>The shuffles take the index of t1 and t3 rotated left by a bit, which makes it <c>Mix(a) ^ b</c>.</summary>
    private static int Look(string[] t, int table, int x) =>
        Convert.ToInt32($"{t[table][table % 2 == 0 ? x : ((x >> 1) | (x << 3)) & 15]}", 16);

    private static int Mix(int a) => ((a << 1) ^ (a >> 3) ^ (a & 1)) & 15;

    private static byte Permute(string[] t, int x)
    {
        (int a, int b) = (x >> 4, x & 15);
        for (int step = 0; step < 4; step += 2)
        {
            (a, b) = (a ^ b, (a ^ (b >> 1) ^ (b << 3) ^ (a << 3)) & 15);
            (a, b) = (Convert.ToInt32($"{t[step][a]}", 16), Convert.ToInt32($"{t[step + 1][b]}", 16));
        }

        return (byte)((b << 4) | a);
    }

    private static uint MultiplyColumn(byte[][] matrix, int column, int factor, int polynomial) =>
        matrix.Select((row, index) => Multiply(row[column], factor, polynomial) << (8 * index)).Aggregate((x, y) => x | y);

    private static uint Multiply(int x, int y, int polynomial)
    {
        int product = 0;
        for (; y != 0; y >>= 1)
        {
            product ^= x * (y & 1);
            x = (x << 1) ^ (polynomial * (x >> 7));
        }

        return (uint)product;
    }
}
