using System.Text.Json;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Platform.Files;

/// <summary>Checks what the serializer doesn't: sizes, nulls in lists, and numbers that it reads as infinity.</summary>
internal static class JsonLimits
{
    public const int MaxItems = 100_000;
    public const int MaxValues = 6_000_000;

    /// <summary>Three times the longest value that is written: the thumbnail of a noisy image.</summary>
    public const long MaxTextBytes = ByteSize.MB;

    /// <summary>Throws <see cref="JsonException"/> or <see cref="InvalidDataException"/> at the first fault.</summary>
    public static void Require(ReadOnlySpan<byte> json, double largestNumber)
    {
        var reader = new Utf8JsonReader(json, Json.ReaderOptions);
        int[] items = new int[Json.Options.MaxDepth + 2];
        int values = 0;
        for (JsonTokenType previous = default; reader.Read(); previous = reader.TokenType)
        {
            items[reader.CurrentDepth + 1] = 0;
            string? fault = reader.TokenType switch
            {
                _ when reader.ValueSpan.Length > MaxTextBytes => $"a value is longer than {ByteSize.Format(MaxTextBytes)}",
                JsonTokenType.PropertyName or JsonTokenType.EndArray or JsonTokenType.EndObject => null,
                _ when ++values > MaxValues => $"it goes past the limit of {MaxValues} values",
                _ when ++items[reader.CurrentDepth] > MaxItems => $"a list goes past the limit of {MaxItems} items",
                JsonTokenType.Null when previous != JsonTokenType.PropertyName => "a list holds a null",
                JsonTokenType.Number when Math.Abs(reader.GetDouble()) > largestNumber => "a number is out of range",
                _ => null,
            };
            if (fault is not null)
            {
                throw new InvalidDataException($"{fault} at line {json[..(int)reader.TokenStartIndex].Count((byte)'\n') + 1}");
            }
        }
    }
}
