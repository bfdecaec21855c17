using System.Text.Json.Serialization.Metadata;
using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Model.Results;

/// <summary>Gives a case one JSON field for each condition.</summary>
internal sealed class ConditionFieldsAttribute : JsonFieldsAttribute
{
    protected override void AddTo(JsonTypeInfo type)
    {
        foreach (Condition condition in Condition.All)
        {
            JsonPropertyInfo field = type.CreateJsonPropertyInfo(condition.Default.GetType(), condition.Name);
            field.Get = result => ((CaseResult)result).Conditions[condition];
            field.Set = (result, value) =>
                ((CaseResult)result).Conditions = ((CaseResult)result).Conditions.With(condition, value!);
            (field.IsRequired, field.Order) = (condition.IsOriginal, CaseResult.Setting);
            type.Properties.Add(field);
        }
    }
}
