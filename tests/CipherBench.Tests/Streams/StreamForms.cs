using CipherBench.Files;
using CipherBench.Tests.Contract;
using CipherBench.Tests.Files;

namespace CipherBench.Tests.Streams;

/// <summary>The stream calls of a service or of the sealed format, under one name for each.</summary>
internal sealed class StreamForms : IDisposable
{
    private readonly FileSecret _secret = FileTesting.Secret();
    private readonly SealedFormat? _format;
    private readonly CryptoService? _service;

    /// <param name="name">A cipher and its provider, or "sealed/" and a number of threads.</param>
    public StreamForms(string name)
    {
        if (name.StartsWith("sealed/", StringComparison.Ordinal))
        {
            _format = new SealedFormat(new FileCipher { Threads = name[^1] - '0' });
            Plaintext = Bytes((2 * FileTesting.Chunk) + 1000);
        }
        else
        {
            _service = new Subject(name).Create();
            Plaintext = Bytes(_service.Algorithm.IsAsymmetric ? 400 : 300_000);
        }
    }

    public static TheoryData<string> All { get; } =
    [
        "sealed/1", "sealed/2", "aes-gcm/dotnet", "aes/dotnet", "aes-ctr/dotnet", "chacha20/tuned", "rsa/dotnet",
    ];

    /// <summary>Gets a plaintext of several chunks.</summary>
    public byte[] Plaintext { get; }

    public EncryptingStream CreateEncryptingStream(Stream destination) =>
        _service?.CreateEncryptingStream(destination) ?? _format!.CreateEncryptingStream(destination, _secret);

    public Stream CreateDecryptingStream(Stream source) =>
        _service?.CreateDecryptingStream(source) ?? _format!.CreateDecryptingStream(source, _secret);

    public void EncryptTo(Stream destination, Action<Stream> write)
    {
        _service?.EncryptTo(destination, write);
        _format?.EncryptTo(destination, _secret, write);
    }

    public Task EncryptToAsync(Stream destination, Func<Stream, Task> write, CancellationToken cancellation) =>
        _service?.EncryptToAsync(destination, write, cancellation)
        ?? _format!.EncryptToAsync(destination, _secret, write, cancellation);

    public byte[] Encrypt(byte[] plaintext) => _service?.Encrypt(plaintext) ?? _format!.Encrypt(plaintext, _secret);

    public byte[] Decrypt(byte[] message) => _service?.Decrypt(message) ?? _format!.Decrypt(message, _secret);

    public void Dispose()
    {
        _service?.Dispose();
        _secret.Dispose();
    }
}
