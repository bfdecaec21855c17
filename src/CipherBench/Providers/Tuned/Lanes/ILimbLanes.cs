namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Arithmetic on the same limb of several Poly1305 numbers, one number in each 64-bit lane.</summary>
/// <typeparam name="T">The register that holds the lanes.</typeparam>
internal unsafe interface ILimbLanes<T>
    where T : unmanaged
{
    static abstract T Broadcast(ulong value);

    static abstract T Add(T left, T right);

    static abstract T And(T left, T right);

    static abstract T ShiftLeft(T value, int bits);

    static abstract T ShiftRight(T value, int bits);

    /// <summary>Multiplies numbers of at most 32 bits. A vector ignores the upper half of each lane.</summary>
    static abstract T Multiply(T left, T right);

    /// <summary>Reads one 16-byte block into each lane, as its lower and upper 64 bits.</summary>
    /// <remarks>The first half of the blocks go to the even lanes, and the second half to the odd ones.</remarks>
    static abstract void Load(byte* blocks, out T lower, out T upper);
}
