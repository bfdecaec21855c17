using System.Runtime.CompilerServices;
using CipherBench.Providers.Tuned.Lanes;
using static CipherBench.Providers.Tuned.Kernel;

namespace CipherBench.Providers.Tuned;

/// <summary>Arithmetic modulo 2^130 - 5, on one number in each lane. No branch or address depends on a number.</summary>
/// <remarks>
/// A number is five limbs of 26 bits, lowest first; a limb may run a little over. A factor is a number laid out for
/// multiplication, in nine limbs: five times its limbs 1 to 4, then its limbs 0 to 4. What passes 2^130 comes back times
/// five, so limb i of a number meets the five entries that start at 4 - i.
/// </remarks>
internal static unsafe class Poly1305Field<TLanes, T>
    where TLanes : ILimbLanes<T>
    where T : unmanaged
{
    private const int LimbBits = Poly1305.LimbBits;
    private const ulong LimbMask = Poly1305.LimbMask;

    // The bit that follows every block, 2^128, as it stands in the top limb.
    private const ulong EndBit = 1 << 24;

    /// <summary>Adds a block to each lane's number.</summary>
    [MethodImpl(Loop)]
    public static void AddBlocks(T* number, byte* blocks)
    {
        Read(blocks, out T m0, out T m1, out T m2, out T m3, out T m4);
        number[0] = TLanes.Add(m0, number[0]);
        number[1] = TLanes.Add(m1, number[1]);
        number[2] = TLanes.Add(m2, number[2]);
        number[3] = TLanes.Add(m3, number[3]);
        number[4] = TLanes.Add(m4, number[4]);
    }

    [MethodImpl(Loop)]
    public static void Multiply(T* number, T* factor, T* product)
    {
        T d0 = default, d1 = default, d2 = default, d3 = default, d4 = default;
        AddProductAndStore(number, factor, product, ref d0, ref d1, ref d2, ref d3, ref d4);
    }

    /// <summary>Horner's rule, with a block for each lane at every step: <c>number = number * factor + block</c>.</summary>
    [MethodImpl(Loop)]
    public static void Absorb(T* number, T* factor, byte* blocks, byte* end)
    {
        for (; blocks < end; blocks += 2 * sizeof(T))
        {
            Read(blocks, out T d0, out T d1, out T d2, out T d3, out T d4);
            AddProductAndStore(number, factor, number, ref d0, ref d1, ref d2, ref d3, ref d4);
        }
    }

    /// <summary>Two steps of <see cref="Absorb"/> for one round of carries, which is what a step waits for.</summary>
    [MethodImpl(Loop)]
    public static void AbsorbPairs(T* number, T* factor, T* square, byte* blocks, byte* end)
    {
        for (; blocks < end; blocks += 4 * sizeof(T))
        {
            Read(blocks + (2 * sizeof(T)), out T d0, out T d1, out T d2, out T d3, out T d4);
            Read(blocks, out T m0, out T m1, out T m2, out T m3, out T m4);
            AddRow(m0, factor + 4, ref d0, ref d1, ref d2, ref d3, ref d4);
            AddRow(m1, factor + 3, ref d0, ref d1, ref d2, ref d3, ref d4);
            AddRow(m2, factor + 2, ref d0, ref d1, ref d2, ref d3, ref d4);
            AddRow(m3, factor + 1, ref d0, ref d1, ref d2, ref d3, ref d4);
            AddRow(m4, factor, ref d0, ref d1, ref d2, ref d3, ref d4);
            AddProductAndStore(number, square, number, ref d0, ref d1, ref d2, ref d3, ref d4);
        }
    }

    /// <summary>Lays a single number out as a factor, the same in every lane.</summary>
    [MethodImpl(Loop)]
    public static void MakeFactor(ulong* number, T* factor)
    {
        for (nint limb = 0; limb < 5; limb++)
        {
            factor[limb + 4] = TLanes.Broadcast(number[limb]);
        }

        CompleteFactor(factor);
    }

    /// <summary>Works out a factor's first four entries from the number in its last five.</summary>
    [MethodImpl(Step)]
    public static void CompleteFactor(T* factor)
    {
        for (nint entry = 0; entry < 4; entry++)
        {
            factor[entry] = TLanes.Add(TLanes.ShiftLeft(factor[entry + 5], 2), factor[entry + 5]);
        }
    }

    /// <summary>Adds <c>number * factor</c> to five sums of up to 64 bits, and stores the total as a number.</summary>
    [MethodImpl(Step)]
    public static void AddProductAndStore(T* number, T* factor, T* total, ref T d0, ref T d1, ref T d2, ref T d3, ref T d4)
    {
        // In the order in which the carries below finish the limbs.
        AddRow(number[2], factor + 2, ref d0, ref d1, ref d2, ref d3, ref d4);
        AddRow(number[0], factor + 4, ref d0, ref d1, ref d2, ref d3, ref d4);
        AddRow(number[1], factor + 3, ref d0, ref d1, ref d2, ref d3, ref d4);
        AddRow(number[3], factor + 1, ref d0, ref d1, ref d2, ref d3, ref d4);
        AddRow(number[4], factor, ref d0, ref d1, ref d2, ref d3, ref d4);

        // Two chains of carries run side by side. They leave limbs 1 and 4 a little over.
        Carry(ref d3, ref d4);
        Carry(ref d0, ref d1);
        T over = TLanes.ShiftRight(d4, LimbBits);
        d4 = Limb(d4);
        d0 = TLanes.Add(TLanes.Add(d0, over), TLanes.ShiftLeft(over, 2));
        Carry(ref d1, ref d2);
        Carry(ref d2, ref d3);
        Carry(ref d0, ref d1);
        Carry(ref d3, ref d4);
        total[2] = d2;
        total[0] = d0;
        total[1] = d1;
        total[3] = d3;
        total[4] = d4;
    }

    [MethodImpl(Step)]
    public static void AddRow(T limb, T* entries, ref T d0, ref T d1, ref T d2, ref T d3, ref T d4)
    {
        d0 = TLanes.Add(d0, TLanes.Multiply(limb, entries[0]));
        d1 = TLanes.Add(d1, TLanes.Multiply(limb, entries[1]));
        d2 = TLanes.Add(d2, TLanes.Multiply(limb, entries[2]));
        d3 = TLanes.Add(d3, TLanes.Multiply(limb, entries[3]));
        d4 = TLanes.Add(d4, TLanes.Multiply(limb, entries[4]));
    }

    [MethodImpl(Step)]
    private static void Read(byte* blocks, out T m0, out T m1, out T m2, out T m3, out T m4)
    {
        TLanes.Load(blocks, out T lower, out T upper);
        m0 = Limb(lower);
        m1 = Limb(TLanes.ShiftRight(lower, 26));
        m2 = Limb(TLanes.Add(TLanes.ShiftRight(lower, 52), TLanes.ShiftLeft(upper, 12)));
        m3 = Limb(TLanes.ShiftRight(upper, 14));
        m4 = TLanes.Add(TLanes.ShiftRight(upper, 40), TLanes.Broadcast(EndBit));
    }

    [MethodImpl(Step)]
    private static void Carry(ref T from, ref T to)
    {
        to = TLanes.Add(to, TLanes.ShiftRight(from, LimbBits));
        from = Limb(from);
    }

    [MethodImpl(Step)]
    private static T Limb(T value) => TLanes.And(value, TLanes.Broadcast(LimbMask));
}
