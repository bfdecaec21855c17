using System.Text.Json;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Reading;

/// <summary>A value in a study file that knows its place, so that every mistake is reported with a line and a path.</summary>
internal readonly record struct StudyNode(StudySource Source, JsonElement Element, string Path)
{
    private const int LongestList = 200;
    private const int LongestText = 2000;

    public bool IsText => Element.ValueKind == JsonValueKind.String;

    public bool IsNull => Element.ValueKind == JsonValueKind.Null;

    /// <summary>Gets a member that must be there.</summary>
    public StudyNode this[string name] => Optional(name) ?? throw Mistake($"\"{name}\" is missing.");

    public StudyNode? Optional(string name) =>
        Members().Where(member => member.Name == name && !member.Value.IsNull).Select(member => (StudyNode?)member.Value)
            .FirstOrDefault();

    /// <summary>Refuses any other member: a mistyped one would otherwise change the study without a word.</summary>
    public StudyNode Allowing(params string[] names)
    {
        foreach ((string name, StudyNode member) in Members().Where(member => !names.Contains(member.Name)))
        {
            throw member.Mistake(Names.Unknown("member", name, names).Message);
        }

        return this;
    }

    public IEnumerable<(string Name, StudyNode Value)> Members()
    {
        HashSet<string> seen = [];
        foreach (JsonProperty member in Expect(JsonValueKind.Object, "an object in { }").EnumerateObject())
        {
            string name = Unescaped(() => member.Name);
            StudyNode value = Child(member.Value, name);
            yield return seen.Add(name) ? (name, value) : throw value.Mistake("This member is given twice. Keep one.");
        }
    }

    /// <summary>Reads a list that isn't empty. A lone value counts as a list of one.</summary>
    public T[] List<T>(Func<StudyNode, T> read)
    {
        if (Element.ValueKind != JsonValueKind.Array)
        {
            return [read(this)];
        }

        StudyNode self = this;
        return Element.GetArrayLength() is > 0 and <= LongestList
            ? [.. Element.EnumerateArray()
                .Select((item, index) => read(self with { Element = item, Path = $"{self.Path}[{index}]" }))]
            : throw Mistake($"A list takes from 1 to {LongestList} items.");
    }

    public string Text() =>
        Unescaped(Expect(JsonValueKind.String, "text in quotes").ToString) is { Length: <= LongestText } text
            && !string.IsNullOrWhiteSpace(text)
            ? text
            : throw Mistake($"Text takes from 1 to {LongestText} characters.");

    public double Number(double least, double most) =>
        Expect(JsonValueKind.Number, "a number").TryGetDouble(out double number) && number >= least && number <= most
            ? number
            : throw Mistake(FormattableString.Invariant($"Give a number from {least} to {most}."));

    /// <summary>Reads text, or a bare number, with one of the command line's parsers.</summary>
    public T Parse<T>(Func<string, T> parse)
    {
        string text = Element.ValueKind == JsonValueKind.Number ? Element.GetRawText() : Text();
        try
        {
            return parse(text);
        }
        catch (InputException mistake)
        {
            throw Mistake(mistake.Message);
        }
    }

    public T Choice<T>(string what)
        where T : struct, Enum => Parse(text => Names.Parse<T>(text, what));

    public InputException Mistake(string problem) =>
        new($"{Source.Name}, line {Source.LineOf(Element)}{(Path.Length == 0 ? "" : $", at {Path}")}: {problem}");

    // A document checks escapes only when their text is read.
    private string Unescaped(Func<string> read)
    {
        try
        {
            return read();
        }
        catch (InvalidOperationException)
        {
            throw Mistake("The text has a broken escape, such as half of a \\u pair.");
        }
    }

    private StudyNode Child(JsonElement element, string name) =>
        this with { Element = element, Path = Path.Length == 0 ? Names.Shorten(name) : $"{Path}.{Names.Shorten(name)}" };

    private JsonElement Expect(JsonValueKind kind, string wanted) =>
        Element.ValueKind == kind ? Element : throw Mistake($"Expected {wanted}.");
}
