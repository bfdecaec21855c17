using System.Text.Json.Nodes;
using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Providers.External;

/// <summary>A worker's cipher with a key, as an engine calls it.</summary>
internal sealed class RemoteCipher(ExternalProvider provider, CipherAlgorithm algorithm, ReadOnlySpan<byte> key)
{
    private readonly byte[] _key = key.ToArray();

    public CipherAlgorithm Algorithm => algorithm;

    public bool Has(BlockMode mode) => provider.HasModeOf(algorithm.InMode(mode));

    /// <summary>Transforms bare data, and gives the length of the output, or null if the worker refused a forged input.</summary>
    public int? Transform(
        BlockMode? mode, bool encrypts, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output,
        ReadOnlySpan<byte> associatedData = default)
    {
        CipherAlgorithm form = mode is null ? algorithm : algorithm.InMode(mode);
        Direction direction = encrypts ? Direction.Encrypt : Direction.Decrypt;
        JsonObject request = CipherRequests.Transform(form, direction, _key, iv, associatedData, input);
        int room = output.Length;
        bool mayRefuse = !encrypts && (algorithm.IsAuthenticated || algorithm.IsAsymmetric);
        bool mayBeShort = !encrypts && algorithm.IsAsymmetric;
        byte[]? result = provider.Ask<Transformed>(request, reply =>
        {
            bool fits = reply.Bytes is { } bytes ? bytes.Length == room || (mayBeShort && bytes.Length < room) : mayRefuse;
            return fits ? null : $"gave {reply.Bytes?.Length ?? 0} bytes where {room} were due";
        }).Bytes;
        result?.CopyTo(output);
        return result?.Length;
    }
}
