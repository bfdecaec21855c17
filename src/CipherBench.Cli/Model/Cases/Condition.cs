using System.Globalization;
using System.Text.Json;

namespace CipherBench.Cli.Model.Cases;

/// <summary>One way in which cases can differ, apart from their cipher, input and direction.</summary>
internal abstract partial class Condition
{
    protected Condition(string name, object standard)
    {
        (Name, Default, Index) = (name, standard, Defined.Count);
        Defined.Add(this);
    }

    public static IReadOnlyList<Condition> All => Defined;

    /// <summary>Gets its name in results, CSV and study files, such as "hardwareAes".</summary>
    public string Name { get; }

    public int Index { get; }

    public object Default { get; }

    public string Option => $"--{JsonNamingPolicy.KebabCaseLower.ConvertName(Name)}";

    public required (string Placeholder, string Text) Help { get; init; }

    /// <summary>Gets whether every results file has it. In a file that lacks a later one, the default holds.</summary>
    public bool IsOriginal { get; init; }

    /// <summary>Writes a value as it is typed.</summary>
    public static string Word(object value) => value is Enum
        ? JsonNamingPolicy.KebabCaseLower.ConvertName(value.ToString()!)
        : Convert.ToString(value, CultureInfo.InvariantCulture)!;

    /// <summary>Reads a typed value. <paramref name="what"/> names it in the error.</summary>
    public abstract object Parse(string text, string what);

    /// <summary>Words a value so that it stands alone, as in "cold start".</summary>
    public abstract string Label(object value);

    /// <summary>Gives the sentence that tells a report's reader what a value does to the figures, if it needs one.</summary>
    public abstract string? Explain(object value);

    /// <summary>Says why a value doesn't apply to a case, which is then skipped.</summary>
    public abstract string? ObstacleTo(object value, BenchmarkCase planned);
}

internal sealed class Condition<T>(string name, Func<string, string, T> parse, Func<T, string> label, T standard = default)
    : Condition(name, standard)
    where T : struct
{
    public required Func<T, string?> Meaning { get; init; }

    public Func<T, BenchmarkCase, string?>? Obstacle { get; init; }

    public override object Parse(string text, string what) => parse(text, what);

    public override string Label(object value) => label((T)value);

    public override string? Explain(object value) => Meaning((T)value);

    public override string? ObstacleTo(object value, BenchmarkCase planned) => Obstacle?.Invoke((T)value, planned);
}
