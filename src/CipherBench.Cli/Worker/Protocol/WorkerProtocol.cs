using System.Text.Json;
using System.Text.Json.Serialization;
using CipherBench.Cli.Model.Cases;

namespace CipherBench.Cli.Worker.Protocol;

/// <summary>A request and its reply, as one line of JSON each.</summary>
/// <remarks>
/// The worker's half avoids the serialiser's metadata. That would have some 700 methods compiled in every worker, which
/// takes longer than its slices do, and would warm the runtime before a cold call.
/// </remarks>
internal static partial class WorkerProtocol
{
    /// <summary>Starts the reply's line, since a plug-in or a native library may print lines of its own.</summary>
    private const string ReplyMarker = "cipherbench-reply ";

    public static string WriteRequest(WorkerRequest request) => JsonSerializer.Serialize(request, JsonSerializerOptions.Web);

    public static WorkerRequest ReadRequest(string line)
    {
        var root = JsonElement.Parse(line);
        return new WorkerRequest((WorkerStep)root.GetProperty("do").GetInt32())
        {
            Job = root.GetProperty("job") is { ValueKind: JsonValueKind.Object } job ? ReadJob(job) : null,
            Case = root.GetProperty("case").GetInt32(),
            Ns = root.GetProperty("ns").GetDouble(),
            Processor = root.GetProperty("processor").GetInt32(),
        };
    }

    public static string WriteReply(WorkerReply reply) =>
        $"\n{ReplyMarker}{JsonSerializer.Serialize(reply, ReplyWriter.Default.WorkerReply)}\n";

    /// <summary>Gives null for a line that is no reply.</summary>
    public static WorkerReply? ReadReply(string line) =>
        line.StartsWith(ReplyMarker, StringComparison.Ordinal) && line.EndsWith('}')
            ? JsonSerializer.Deserialize<WorkerReply>(line.AsSpan(ReplyMarker.Length))
            : null;

    private static Job ReadJob(JsonElement job)
    {
        string Text(string name) => job.GetProperty(name).GetString()!;
        Conditions conditions = Conditions.Default;
        foreach (Condition condition in Condition.All)
        {
            if (job.GetProperty("conditions").TryGetProperty(condition.Name, out JsonElement word))
            {
                conditions = conditions.With(condition, condition.Parse(word.GetString()!, condition.Name));
            }
        }

        return new Job
        {
            Algorithm = Text("algorithm"),
            Provider = Text("provider"),
            Key = job.GetProperty("key").GetBytesFromBase64(),
            Direction = (Direction)job.GetProperty("direction").GetInt32(),
            Conditions = conditions,
            Plaintext = Text("plaintext"),
            Ciphertext = Text("ciphertext"),
            Scratch = Text("scratch"),
            SetsKey = job.GetProperty("setsKey").GetBoolean(),
            Pauses = job.GetProperty("pauses").GetBoolean(),
            Seconds = job.GetProperty("seconds").GetDouble(),
        };
    }

    [JsonSourceGenerationOptions(DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull)]
    [JsonSerializable(typeof(WorkerReply), GenerationMode = JsonSourceGenerationMode.Serialization)]
    private sealed partial class ReplyWriter : JsonSerializerContext;
}
