using System.ComponentModel;
using System.Diagnostics;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using CipherBench.Cli.Platform.Processes;

namespace CipherBench.Cli.Providers.External;

/// <summary>A live external worker, and the public protocol that docs/workers.md describes: one line of JSON each way.</summary>
internal sealed class WorkerChannel : IDisposable
{
    public const int Protocol = 1;

    /// <summary>The deadline for a request that no budget covers.</summary>
    public static readonly TimeSpan Patience = TimeSpan.FromSeconds(30);

    private const int LongestQuote = 200;

    private static readonly JsonSerializerOptions Options = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        RespectNullableAnnotations = true,
        RespectRequiredConstructorParameters = true,

        // Paths stay as they are, so that a worker in C needs little more than strstr.
        Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    };

    private readonly Process? _guard;

    public WorkerChannel(ProcessStartInfo start, TimeSpan deadline, CancellationToken cancellation)
    {
        try
        {
            Worker = new LineProcess(start, deadline, cancellation) { CauseComesLast = true };
        }
        catch (Win32Exception cause)
        {
            throw new InputException(
                $"'{start.FileName}' can't be started: {new Win32Exception(cause.NativeErrorCode).Message}.", cause);
        }

        // A busy or hung worker never sees its input close. This shell does, when the tool ends in any way.
        var guard = new ProcessStartInfo("/bin/sh", ["-c", $"trap '' INT; read _; kill -9 {Worker.Id}"])
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        _guard = File.Exists(guard.FileName) ? Process.Start(guard) : null;
    }

    public LineProcess Worker { get; }

    public void Ask(JsonObject request) => Ask<JsonObject>(request, _ => null);

    /// <summary>Gives the reply, or throws with the worker's own error or the line that is at fault.</summary>
    /// <param name="request">What to send.</param>
    /// <param name="findFault">Ends the sentence "The worker …" if a reply can't be right.</param>
    public T Ask<T>(JsonObject request, Func<T, string?> findFault)
    {
        string? line =
            Worker.Ask(request.ToJsonString(Options), text => text.Trim('\uFEFF', ' ') is { Length: > 0 } rest ? rest : null);
        if (line is not null)
        {
            string? fault;
            try
            {
                var root = JsonElement.Parse(line);
                if (root.ValueKind == JsonValueKind.Object && root.TryGetProperty("error", out JsonElement error)
                    && error.ValueKind != JsonValueKind.Null)
                {
                    throw new InputException($"The worker failed: {Quote(error.ToString())}");
                }

                T reply = root.Deserialize<T>(Options) ?? throw new JsonException();
                if ((fault = findFault(reply)) is null)
                {
                    return reply;
                }
            }
            catch (Exception cause) when (cause is JsonException or FormatException)
            {
                fault = $"printed a line that is no reply to '{request["do"]}' (other output belongs on standard error)";
            }

            // Its later lines might answer earlier requests.
            Worker.Stop($"The worker {fault}: {Quote(line)}");
        }

        StopGuard();
        throw new InputException(Worker.Death!);
    }

    public void Dispose()
    {
        StopGuard();
        _guard?.Dispose();
        Worker.Dispose();
    }

    private static string Quote(string text) => text.Length > LongestQuote ? $"{text[..LongestQuote]}…" : text;

    // Once the worker is gone, its id may be another process's.
    private void StopGuard() => _guard?.Kill();
}
