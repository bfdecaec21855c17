using System.Text.Json.Serialization;
using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Model.Results;

/// <summary>The cost of creating a service, encrypting one byte (which builds any lazy key schedule) and disposing it.</summary>
internal sealed record KeySetupResult : TimedResult
{
    [JsonIgnore]
    public override CaseKey Key =>
        new(Cipher, KeyBits, Provider, Direction.Encrypt, BenchmarkInput.KeySetup.Name, Conditions.OfKeySetup);

    public static KeySetupResult From(TimedResult timed) => new()
    {
        Algorithm = timed.Algorithm,
        KeyBits = timed.KeyBits,
        Mode = timed.Mode,
        Title = timed.Title,
        Provider = timed.Provider,
        Status = timed.Status,
        Reason = timed.Reason,
        SamplesNs = timed.SamplesNs,
        Turns = timed.Turns,
        Undisturbed = timed.Undisturbed,
        MedianNs = timed.MedianNs,
        LowNs = timed.LowNs,
        HighNs = timed.HighNs,
        AllocatedBytes = timed.AllocatedBytes,
        AllocatedBytesByRound = timed.AllocatedBytesByRound,
    };

    public override string Describe() => "key set-up";
}
