using System.Text.Json.Serialization.Metadata;

namespace CipherBench.Cli.Model.Results;

/// <summary>Gives a type JSON fields that none of its properties declares.</summary>
[AttributeUsage(AttributeTargets.Class)]
internal abstract class JsonFieldsAttribute : Attribute
{
    public static void Apply(JsonTypeInfo type) =>
        (GetCustomAttribute(type.Type, typeof(JsonFieldsAttribute)) as JsonFieldsAttribute)?.AddTo(type);

    protected abstract void AddTo(JsonTypeInfo type);
}
