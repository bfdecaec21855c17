using System.Runtime.InteropServices;
using System.Text.Json;
using CipherBench.Cli.Platform.Files;

namespace CipherBench.Cli.Commands.Study.Reading;

/// <summary>The parsed text of a study file. Comments and trailing commas are accepted.</summary>
internal sealed class StudySource : IDisposable
{
    private readonly ReadOnlyMemory<byte> _text;
    private readonly JsonDocument _document;

    public StudySource(string name, ReadOnlyMemory<byte> text)
    {
        (Name, _text) = (name, text);
        try
        {
            _document = JsonDocument.Parse(
                text, new() { AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip });
        }
        catch (JsonException cause)
        {
            throw new InputException(
                $"{name}, line {cause.LineNumber + 1}, column {cause.BytePositionInLine + 1}: this isn't valid JSON. "
                + Json.Complaint(cause),
                cause);
        }
    }

    public string Name { get; }

    public StudyNode Root => new(this, _document.RootElement, "");

    /// <summary>The document reads our own array, so an element's text lies inside it.</summary>
    public int LineOf(JsonElement element)
    {
        _text.Span.Overlaps(JsonMarshal.GetRawUtf8Value(element), out int offset);
        return _text.Span[..offset].Count((byte)'\n') + 1;
    }

    public void Dispose() => _document.Dispose();
}
