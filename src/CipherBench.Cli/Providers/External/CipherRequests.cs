using System.Security.Cryptography;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Providers.External;

/// <summary>The reply to a <c>transform</c> request. It has no data if the worker refused a forgery.</summary>
internal sealed record Transformed(string? Data)
{
    [JsonIgnore]
    public byte[]? Bytes { get; } = Data is null ? null : Convert.FromHexString(Data);
}

/// <summary>Builds the requests that name a cipher and its key. The key is given as an engine gets it.</summary>
internal static class CipherRequests
{
    /// <summary>Gives the members that <c>transform</c> and <c>load</c> have in common.</summary>
    public static JsonObject Start(
        string step, CipherAlgorithm algorithm, Direction direction, byte[] key, ReadOnlySpan<byte> associatedData) => new()
        {
            ["do"] = step,
            ["cipher"] = algorithm.BaseCipher.Name,
            ["mode"] = algorithm.Mode?.Name ?? "",
            ["direction"] = Condition.Word(direction),
            ["key"] = Convert.ToHexStringLower(algorithm.IsAsymmetric ? AsPkcs8(key) : key),
            ["associatedData"] = Convert.ToHexStringLower(associatedData),
        };

    public static JsonObject Transform(
        CipherAlgorithm algorithm, Direction direction, byte[] key, ReadOnlySpan<byte> iv, ReadOnlySpan<byte> associatedData,
        ReadOnlySpan<byte> data)
    {
        JsonObject request = Start("transform", algorithm, direction, key, associatedData);
        request["iv"] = Convert.ToHexStringLower(iv);
        request["data"] = Convert.ToHexStringLower(data);
        return request;
    }

    // The form that other languages' libraries read.
    private static byte[] AsPkcs8(ReadOnlySpan<byte> pkcs1)
    {
        using var rsa = RSA.Create();
        rsa.ImportRSAPrivateKey(pkcs1, out _);
        return rsa.ExportPkcs8PrivateKey();
    }
}
