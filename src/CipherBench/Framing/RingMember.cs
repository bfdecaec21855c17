using System.Security.Cryptography;

namespace CipherBench.Framing;

/// <summary>One key of a <see cref="KeyRing"/>, ready for use.</summary>
internal sealed class RingMember : IDisposable
{
    public RingMember(RingKey key)
    {
        var options = new CryptoOptions { Provider = key.Provider };
        Header = RingHeader.For(key.Id);

        // This checks the key as it was given, so it is made even where no plain message will be opened.
        CryptoService plain = key.Algorithm.CreateService(key.Key.Span, options);
        byte[] messageKey = new byte[key.Key.Length];
        try
        {
            RingHeader.DeriveKey(Header, key.Key.Span, messageKey);
            Service = key.Algorithm.CreateService(messageKey, options);
            PlainService = key.OpensPlainMessages ? plain : null;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(messageKey);
            if (PlainService is null)
            {
                plain.Dispose();
            }
        }
    }

    public ulong Header { get; }

    /// <summary>Gets the service for what follows the header.</summary>
    public CryptoService Service { get; }

    /// <summary>Gets the service for messages with no header, if the key opens them.</summary>
    public CryptoService? PlainService { get; }

    public void Dispose()
    {
        Service.Dispose();
        PlainService?.Dispose();
    }
}
