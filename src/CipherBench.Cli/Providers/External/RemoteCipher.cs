using System.Security.Cryptography;
using System.Text.Json.Nodes;

namespace CipherBench.Cli.Providers.External;

/// <summary>A worker's cipher with a key, as the protocol names the two.</summary>
/// <param name="provider">The worker.</param>
/// <param name="algorithm">The cipher.</param>
/// <param name="key">The key as an engine gets it.</param>
internal sealed class RemoteCipher(ExternalProvider provider, CipherAlgorithm algorithm, ReadOnlySpan<byte> key)
{
    private readonly string _key = Convert.ToHexStringLower(algorithm.IsAsymmetric ? AsPkcs8(key) : key);

    public CipherAlgorithm Algorithm => algorithm;

    public bool Has(BlockMode mode) => provider.HasModeOf(algorithm.InMode(mode));

    /// <summary>Gives the members that <c>transform</c> and <c>load</c> have in common.</summary>
    public JsonObject Request(string step, BlockMode? mode, bool encrypts, ReadOnlySpan<byte> associatedData) => new()
    {
        ["do"] = step,
        ["cipher"] = algorithm.BaseCipher.Name,
        ["mode"] = mode?.Name ?? "",
        ["direction"] = encrypts ? "encrypt" : "decrypt",
        ["key"] = _key,
        ["associatedData"] = Convert.ToHexStringLower(associatedData),
    };

    /// <summary>Transforms bare data, and gives the length of the output, or null if the worker refused a forged input.</summary>
    public int? Transform(
        BlockMode? mode, bool encrypts, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> input, Span<byte> output,
        ReadOnlySpan<byte> associatedData = default)
    {
        JsonObject request = Request("transform", mode, encrypts, associatedData);
        (request["iv"], request["data"]) = (Convert.ToHexStringLower(iv), Convert.ToHexStringLower(input));
        (int room, byte[]? result) = (output.Length, null);
        bool mayRefuse = !encrypts && (algorithm.IsAuthenticated || algorithm.IsAsymmetric);
        bool mayBeShort = !encrypts && algorithm.IsAsymmetric;
        provider.Ask<Transformed>(request, reply =>
        {
            result = reply.Data is null ? null : Convert.FromHexString(reply.Data);
            bool fits = result is null ? mayRefuse : result.Length == room || (mayBeShort && result.Length < room);
            return fits ? null : $"gave {result?.Length ?? 0} bytes where {room} were due";
        });
        result?.CopyTo(output);
        return result?.Length;
    }

    // The form that other languages' libraries read.
    private static byte[] AsPkcs8(ReadOnlySpan<byte> pkcs1)
    {
        using var rsa = RSA.Create();
        rsa.ImportRSAPrivateKey(pkcs1, out _);
        return rsa.ExportPkcs8PrivateKey();
    }

    private sealed record Transformed(string? Data);
}
