namespace CipherBench.Cli.Worker.Workloads;

/// <summary>Creates a service and encrypts one byte, since some providers build the key schedule only on first use.</summary>
internal sealed class KeySetupWorkload(KeyedCipher cipher, string source) : Workload
{
    private readonly byte[] _plaintext = File.ReadAllBytes(source);
    private byte[]? _message;

    public override long Run()
    {
        using CryptoService service = cipher.CreateService();
        return service.Encrypt(_plaintext, _message ??= new byte[service.GetCiphertextLength(_plaintext.Length)]);
    }

    public override void RunInto(Stream output)
    {
        _message = null;
        int length = (int)Run();
        output.Write(_message.AsSpan(0, length));
    }
}
