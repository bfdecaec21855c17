using CipherBench.Cli.Platform.Streams;

namespace CipherBench.Cli.Worker.Workloads;

/// <summary>Counts what is written to it, and keeps none of it.</summary>
internal sealed class CountingStream : WriteOnlyStream
{
    public long Written { get; private set; }

    public override void Write(ReadOnlySpan<byte> buffer) => Written += buffer.Length;

    public override void Flush()
    {
    }
}
