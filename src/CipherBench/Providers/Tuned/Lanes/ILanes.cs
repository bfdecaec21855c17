namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>Arithmetic on the same 32-bit word of several keystream blocks, one block in each lane.</summary>
/// <remarks>A kernel written once against this is compiled afresh for each width, with every call inlined.</remarks>
/// <typeparam name="T">The register that holds the lanes.</typeparam>
internal unsafe interface ILanes<T>
    where T : unmanaged
{
    /// <summary>Gets 0 in the first lane, 1 in the next, and so on.</summary>
    static abstract T Indices { get; }

    static abstract T Broadcast(uint word);

    static abstract T Add(T left, T right);

    static abstract T Xor(T left, T right);

    /// <summary>Writes up to two vectors for <see cref="RotateLeft"/>. Read from memory, they take no register.</summary>
    static abstract void WriteByteOrders(T* orders);

    static abstract T RotateLeft(T value, int bits, T* orders);

    /// <summary>Returns <c>target ^ RotateLeft(value, bits)</c>.</summary>
    static abstract T XorRotated(T target, T value, int bits);

    /// <summary>Adds eight mixed words to their starting values, and XORs the sums with 32 bytes of each lane's block.</summary>
    static abstract void XorHalfBlocks(T* start, byte* input, byte* output, T a, T b, T c, T d, T e, T f, T g, T h);
}
