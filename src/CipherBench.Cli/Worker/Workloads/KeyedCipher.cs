using CipherBench.Cli.Model.Cases;
using CipherBench.Files;

namespace CipherBench.Cli.Worker.Workloads;

/// <summary>A cipher with its key, and the conditions to run it under.</summary>
internal sealed record KeyedCipher(CipherAlgorithm Algorithm, string Provider, byte[] Key, Conditions Conditions)
{
    private readonly CryptoOptions _options = OptionsFor(Provider, Conditions, Conditions.Get(Condition.AssociatedData));

    public ReadOnlyMemory<byte> AssociatedData => _options.AssociatedData;

    /// <summary>Creates a service for one message, with its associated data bound.</summary>
    public CryptoService CreateService() => Algorithm.CreateService(Key, _options);

    /// <summary>Creates a service to keep, which is given the associated data with each message.</summary>
    public CryptoService CreateKeptService() => Algorithm.CreateService(Key, OptionsFor(Provider, Conditions, 0));

    public SealedFormat CreateSealedFormat()
    {
        using CryptoService service = CreateService();
        return new(
            new FileCipher { Algorithm = Algorithm, KeyBits = service.KeyBits, Provider = Provider, Threads = _options.Threads });
    }

    private static CryptoOptions OptionsFor(string provider, Conditions conditions, int associatedBytes) => new()
    {
        Provider = provider,
        Threads = conditions.Get(Condition.Threads),
        CountsIvs = conditions.Get(Condition.Iv) == IvSource.Fixed,
        AssociatedData = new byte[associatedBytes],
    };
}
