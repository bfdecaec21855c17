using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static CipherBench.Providers.Tuned.BytePlanes;
using static CipherBench.Providers.Tuned.Kernel;
using Plane = System.Runtime.Intrinsics.Vector512<byte>;
using Words = System.Runtime.Intrinsics.Vector512<uint>;

namespace CipherBench.Providers.Tuned;

/// <summary>Twofish on 64 independent blocks at a time, with AVX-512. No address or branch depends on a secret.</summary>
/// <remarks>
/// Four vectors hold the four words of 16 blocks, and a batch is four such quarters. For the function g, a word of all four
/// quarters is turned into planes, where the S-boxes are byte permutations and the MDS matrix's products are GFNI's.
/// </remarks>
internal static unsafe class WideTwofish
{
    private const int BatchVectors = 16;
    private const int BatchSize = 64 * BatchVectors;

    // This many batches go through each round together, so that none waits for its own last round.
    private const int GroupSize = 4 * BatchSize;

    // A batch takes as long however empty it is. Below this many bytes, ordinary look-ups are quicker.
    private const int ShortestBatch = 192;

    private const int TablesSize = 4 * 256;

    /// <summary>Tells how many bytes from the start of a run are best taken here.</summary>
    [MethodImpl(Step)]
    public static int WorthwhileLength(int length) =>
        length % BatchSize < ShortestBatch ? length - (length % BatchSize) : length;

    [MethodImpl(Loop)]
    [SkipLocalsInit]
    public static void Transform(uint* schedule, bool encrypting, byte* input, byte* output, int length)
    {
        byte* memory = stackalloc byte[TablesSize + GroupSize + CacheLine];
        var tables = (Plane*)Align(memory);
        var state = (Words*)(tables + (4 * TableVectors));
        for (int box = 0; box < 4; box++)
        {
            // Each column of the MDS matrix has a 1, and that byte of the schedule's table is the bare S-box.
            MakeTable(schedule + TwofishSchedule.SubkeyCount + (256 * box), (4 - box) % 4, tables + (box * TableVectors));
        }

        for (int size; length > 0; length -= size, input += size, output += size)
        {
            // A group that ends in a short batch is copied, so that nothing past it is read or written.
            size = Math.Min(length, GroupSize);
            bool isShort = size % BatchSize != 0;
            if (isShort)
            {
                Unsafe.CopyBlockUnaligned(state, input, (uint)size);
            }

            Words* end = state + (BatchVectors * ((size + BatchSize - 1) / BatchSize));
            Load(isShort ? state : (Words*)input, schedule + (encrypting ? 0 : 4), state, end);
            for (int round = 0; round < 16; round++)
            {
                Words* source = state + (2 * (round & 1)), target = state + (2 * (~round & 1));
                Round(tables, schedule + 8 + (2 * (encrypting ? round : 15 - round)), encrypting, source, target, end);
            }

            Store(state, end, schedule + (encrypting ? 4 : 0), isShort ? state : (Words*)output);
            if (isShort)
            {
                Unsafe.CopyBlockUnaligned(output, state, (uint)size);
            }
        }

        Wipe(new Span<byte>(tables, TablesSize + GroupSize));
    }

    [MethodImpl(Loop)]
    private static void Load(Words* blocks, uint* whitening, Words* state, Words* end)
    {
        Words key = Avx512F.BroadcastVector128ToVector512(whitening);
        for (; state < end; state += 4, blocks += 4)
        {
            Words a = key ^ blocks[0], b = key ^ blocks[1], c = key ^ blocks[2], d = key ^ blocks[3];
            TransposeWords(ref a, ref b, ref c, ref d);
            state[0] = a;
            state[1] = b;
            state[2] = c;
            state[3] = d;
        }
    }

    /// <summary>The halves leave the other way round.</summary>
    [MethodImpl(Loop)]
    private static void Store(Words* state, Words* end, uint* whitening, Words* blocks)
    {
        Words key = Avx512F.BroadcastVector128ToVector512(whitening);
        for (; state < end; state += 4, blocks += 4)
        {
            Words a = state[2], b = state[3], c = state[0], d = state[1];
            TransposeWords(ref a, ref b, ref c, ref d);
            blocks[0] = a ^ key;
            blocks[1] = b ^ key;
            blocks[2] = c ^ key;
            blocks[3] = d ^ key;
        }
    }

    [MethodImpl(Loop)]
    private static void Round(Plane* tables, uint* subkey, bool encrypting, Words* source, Words* target, Words* end)
    {
        Words even = Vector512.Create(subkey[0]), odd = Vector512.Create(subkey[1]);
        Plane times5B = Vector512.Create(TwofishTables.Multipliers[0]).AsByte();
        Plane timesEF = Vector512.Create(TwofishTables.Multipliers[1]).AsByte();
        for (; source < end; source += BatchVectors, target += BatchVectors)
        {
            // The second word is rotated left by eight bits, which only renames its planes.
            ToPlanes(source, out Words s0, out Words s1, out Words s2, out Words s3);
            ToPlanes(source + 1, out Words t1, out Words t2, out Words t3, out Words t0);
            G(tables, times5B, timesEF, ref s0, ref s1, ref s2, ref s3);
            G(tables, times5B, timesEF, ref t0, ref t1, ref t2, ref t3);
            if (encrypting)
            {
                Encrypt(s0 + t0, t0, even, odd, target);
                Encrypt(s1 + t1, t1, even, odd, target + 4);
                Encrypt(s2 + t2, t2, even, odd, target + 8);
                Encrypt(s3 + t3, t3, even, odd, target + 12);
            }
            else
            {
                Decrypt(s0 + t0, t0, even, odd, target);
                Decrypt(s1 + t1, t1, even, odd, target + 4);
                Decrypt(s2 + t2, t2, even, odd, target + 8);
                Decrypt(s3 + t3, t3, even, odd, target + 12);
            }
        }
    }

    [MethodImpl(Step)]
    private static void ToPlanes(Words* word, out Words a, out Words b, out Words c, out Words d)
    {
        a = Sort(word[0]);
        b = Sort(word[4]);
        c = Sort(word[8]);
        d = Sort(word[12]);
        TransposeWords(ref a, ref b, ref c, ref d);
    }

    /// <summary>Gathers the same byte of four words into one.</summary>
    [MethodImpl(Step)]
    private static Words Sort(Words words)
    {
        const ulong Lower = 0x0D090501_0C080400, Upper = 0x0F0B0703_0E0A0602;
        Plane order = Vector512.Create(Lower, Upper, Lower, Upper, Lower, Upper, Lower, Upper).AsByte();
        return Avx512BW.Shuffle(words.AsByte(), order).AsUInt32();
    }

    /// <summary>Transposes the square of four by four words in each 128-bit lane.</summary>
    [MethodImpl(Step)]
    private static void TransposeWords(ref Words a, ref Words b, ref Words c, ref Words d)
    {
        Vector512<ulong> lowAB = Avx512F.UnpackLow(a, b).AsUInt64(), highAB = Avx512F.UnpackHigh(a, b).AsUInt64();
        Vector512<ulong> lowCD = Avx512F.UnpackLow(c, d).AsUInt64(), highCD = Avx512F.UnpackHigh(c, d).AsUInt64();
        a = Avx512F.UnpackLow(lowAB, lowCD).AsUInt32();
        b = Avx512F.UnpackHigh(lowAB, lowCD).AsUInt32();
        c = Avx512F.UnpackLow(highAB, highCD).AsUInt32();
        d = Avx512F.UnpackHigh(highAB, highCD).AsUInt32();
    }

    /// <summary>Takes the four planes of the function g's input, and leaves its result as the words of four quarters.</summary>
    [MethodImpl(Step)]
    private static void G(Plane* tables, Plane times5B, Plane timesEF, ref Words a, ref Words b, ref Words c, ref Words d)
    {
        Plane y0 = Look(tables, a.AsByte());
        Plane y1 = Look(tables + TableVectors, b.AsByte());
        Plane y2 = Look(tables + (2 * TableVectors), c.AsByte());
        Plane y3 = Look(tables + (3 * TableVectors), d.AsByte());
        Plane z0 = y0 ^ Multiply(y1, timesEF) ^ Multiply(y2 ^ y3, times5B);
        Plane z1 = y3 ^ Multiply(y0, times5B) ^ Multiply(y1 ^ y2, timesEF);
        Plane z2 = y2 ^ Multiply(y1, times5B) ^ Multiply(y0 ^ y3, timesEF);
        Plane z3 = y1 ^ Multiply(y3, times5B) ^ Multiply(y0 ^ y2, timesEF);
        Vector512<ushort> low01 = Avx512BW.UnpackLow(z0, z1).AsUInt16(), high01 = Avx512BW.UnpackHigh(z0, z1).AsUInt16();
        Vector512<ushort> low23 = Avx512BW.UnpackLow(z2, z3).AsUInt16(), high23 = Avx512BW.UnpackHigh(z2, z3).AsUInt16();
        a = Avx512BW.UnpackLow(low01, low23).AsUInt32();
        b = Avx512BW.UnpackHigh(low01, low23).AsUInt32();
        c = Avx512BW.UnpackLow(high01, high23).AsUInt32();
        d = Avx512BW.UnpackHigh(high01, high23).AsUInt32();
    }

    [MethodImpl(Step)]
    private static void Encrypt(Words sum, Words second, Words even, Words odd, Words* half)
    {
        half[0] = Avx512F.RotateRight(half[0] ^ (sum + even), 1);
        half[1] = Avx512F.RotateLeft(half[1], 1) ^ (second + odd + sum);
    }

    [MethodImpl(Step)]
    private static void Decrypt(Words sum, Words second, Words even, Words odd, Words* half)
    {
        half[0] = Avx512F.RotateLeft(half[0], 1) ^ (sum + even);
        half[1] = Avx512F.RotateRight(half[1] ^ (second + odd + sum), 1);
    }
}
