using CipherBench.Providers.Tuned.Lanes;

namespace CipherBench.Providers.Tuned;

/// <summary>What tells Salsa20 from ChaCha20: where things sit among the 16 words of state, and how they are mixed.</summary>
internal unsafe interface IKeystreamKernel
{
    /// <summary>The vectors of work space that a kernel may use. It is wiped four at a time.</summary>
    const int WorkWords = 20;

    /// <summary>Gets the places of the four constant words, then those of the eight key words.</summary>
    static abstract ReadOnlySpan<byte> ConstantAndKeyWords { get; }

    /// <summary>Gets the place of the block counter's lower word. Its upper word, if it has one, is next.</summary>
    static abstract int CounterWord { get; }

    /// <summary>Gets the place just past the nonce.</summary>
    static abstract int NonceEnd { get; }

    /// <summary>Gets whether two 512-bit batches fit in the registers together.</summary>
    static abstract bool RunsInPairs { get; }

    /// <summary>Does what all the batches of a run share: the first round of the three columns that don't count.</summary>
    static abstract void Prepare<TLanes, T>(T* start, T* work)
        where TLanes : ILanes<T>
        where T : unmanaged;

    /// <summary>Runs the rest of the 20 rounds, and XORs each lane's keystream with its own 64 bytes of input.</summary>
    static abstract void XorBatch<TLanes, T>(T* start, T* work, byte* input, byte* output)
        where TLanes : ILanes<T>
        where T : unmanaged;
}
