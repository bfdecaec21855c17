namespace CipherBench.Providers.Tuned.Lanes;

/// <summary>What Poly1305 needs in order to spread one sum over several lanes, and to gather it again.</summary>
/// <typeparam name="T">The register that holds the lanes.</typeparam>
internal interface IVectorLimbs<T> : ILimbLanes<T>
    where T : unmanaged
{
    /// <summary>Gets the number of lanes.</summary>
    static abstract int Count { get; }

    /// <summary>Gets a mask that keeps the odd lanes.</summary>
    static abstract T OddLanes { get; }

    /// <summary>Puts a value in the first lane, and zero in the others.</summary>
    static abstract T InFirstLane(ulong value);

    static abstract ulong Sum(T lanes);
}
