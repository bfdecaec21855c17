namespace CipherBench.Cli.Model.Cases;

/// <summary>A value for every <see cref="Condition"/>.</summary>
internal sealed class Conditions : IEquatable<Conditions>
{
    private readonly object[] _values;
    private readonly int _hash;

    private Conditions(object[] values) => (_values, _hash) = (values, values.Aggregate(0, HashCode.Combine));

    public static Conditions Default { get; } = new([.. Condition.All.Select(condition => condition.Default)]);

    public static Conditions OfKeySetup { get; } = Default.With(Condition.Io, IoStyle.Memory).With(Condition.Iv, IvSource.Fixed);

    /// <summary>Gets the conditions that aren't at their defaults.</summary>
    public IEnumerable<Condition> Unusual => Condition.All.Where(condition => !this[condition].Equals(condition.Default));

    public object this[Condition condition] => _values[condition.Index];

    public static bool operator ==(Conditions? left, Conditions? right) => Equals(left, right);

    public static bool operator !=(Conditions? left, Conditions? right) => !Equals(left, right);

    public T Get<T>(Condition<T> condition)
        where T : struct => (T)this[condition];

    public Conditions With(Condition condition, object value)
    {
        object[] values = [.. _values];
        values[condition.Index] = value.GetType() == condition.Default.GetType()
            ? value
            : throw new ArgumentException($"{value} is no value of {condition.Name}.", nameof(value));
        return new Conditions(values);
    }

    public string Label(Condition condition) => condition.Label(this[condition]);

    /// <summary>Names what differs from the defaults, as in "io memory, 2 threads". Empty if nothing does.</summary>
    public string Describe() => string.Join(", ", Unusual.Select(Label));

    public bool Equals(Conditions? other) => other is not null && _values.AsSpan().SequenceEqual(other._values);

    public override bool Equals(object? obj) => Equals(obj as Conditions);

    public override int GetHashCode() => _hash;
}
