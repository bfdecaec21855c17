using System.Text.Json.Serialization;
using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Worker.Protocol;

internal enum WorkerStep
{
    /// <summary>Check the job's provider against known answers, and project the time of its input.</summary>
    Probe,

    /// <summary>Do the job once: write the ciphertext, or decrypt it and compare every byte.</summary>
    Prove,

    /// <summary>Set the job up as the next case. Cases are numbered from 0.</summary>
    Load,

    /// <summary>Run the loaded cases until their code is fully compiled.</summary>
    Warm,

    /// <summary>Time one slice of a case.</summary>
    Time,

    /// <summary>Check the content of a case's last output.</summary>
    Check,
}

/// <summary>What a parent asks of a worker: one line of JSON on its standard input.</summary>
internal sealed record WorkerRequest(WorkerStep Do)
{
    public Job? Job { get; init; }

    public int Case { get; init; }

    /// <summary>Gets about how long a slice should last, or how long a probed case may take.</summary>
    public double Ns { get; init; }

    /// <summary>Gets a number that picks the processor for a slice. It is the same throughout a turn.</summary>
    public int Processor { get; init; }
}

/// <summary>One case, as a worker needs it.</summary>
internal sealed record Job
{
    /// <summary>Gets the algorithm's name in the catalogue, with its mode.</summary>
    public required string Algorithm { get; init; }

    public required string Provider { get; init; }

    /// <summary>Gets a key that was generated for this run.</summary>
    public required byte[] Key { get; init; }

    public required Direction Direction { get; init; }

    [JsonIgnore]
    public Conditions Conditions { get; init; } = Conditions.Default;

    [JsonPropertyName("conditions")]
    public Dictionary<string, string> ConditionWords =>
        Conditions.Unusual.ToDictionary(condition => condition.Name, condition => Condition.Word(Conditions[condition]));

    public required string Plaintext { get; init; }

    public required string Ciphertext { get; init; }

    /// <summary>Gets a path that only this job uses, as it is or with a suffix.</summary>
    public required string Scratch { get; init; }

    /// <summary>Gets whether setting the key is what is timed.</summary>
    public bool SetsKey { get; init; }

    /// <summary>Gets whether an operation is long enough to pause between chunks, so that it takes turns.</summary>
    public bool Pauses { get; init; }

    /// <summary>Gets roughly how long an operation takes.</summary>
    public double Seconds { get; init; }

    [JsonIgnore]
    public string Source => Direction == Direction.Encrypt ? Plaintext : Ciphertext;

    [JsonIgnore]
    public string Expected => Direction == Direction.Encrypt ? Ciphertext : Plaintext;
}
