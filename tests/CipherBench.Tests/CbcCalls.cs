using CipherBench.Engines;

namespace CipherBench.Tests;

/// <summary>Runs whole blocks through an engine in CBC, without a service around it.</summary>
internal static class CbcCalls
{
    public static void Encrypt(this BlockEngine engine, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output) =>
        BlockMode.Cbc.Encrypt(engine, iv, input, output);

    public static void Decrypt(this BlockEngine engine, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output) =>
        BlockMode.Cbc.Decrypt(engine, iv, input, output);
}
