namespace CipherBench.Framing;

/// <summary>One message or file on its way through a cipher. It does no I/O, so any kind of stream can drive it.</summary>
/// <remarks>The driver takes all the output on offer before it asks for more room.</remarks>
internal interface IChunkedCipher : IDisposable
{
    /// <summary>Gets whether output must be taken now. Once the input has ended, it stays true until all is taken.</summary>
    bool HasOutput { get; }

    /// <summary>Gives space, never empty, for the next input.</summary>
    Memory<byte> Room();

    /// <summary>Takes the bytes just put at the start of <see cref="Room"/>. A count of 0 ends the input.</summary>
    void Accept(int count);

    /// <summary>Gives the next output, which may be empty, and is valid until the next call on this cipher.</summary>
    /// <param name="blocks">Whether the task must be complete on return.</param>
    ValueTask<ReadOnlyMemory<byte>> TakeAsync(bool blocks);

    /// <summary>Wipes the buffers after a failure, and keeps them out of the shared pool. Only disposal may follow.</summary>
    /// <remarks>A stream that gives up on a slow call, as one with a timeout does, may go on using the buffer.</remarks>
    void DropBuffers();
}
