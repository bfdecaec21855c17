using System.IO.Compression;
using System.Security.Cryptography;
using CipherBench.Tests.Contract;

namespace CipherBench.Tests.Services;

/// <summary>The services' encrypting and decrypting streams, and whole messages of unknown length.</summary>
public sealed class ComposedStreamTests
{
    [Theory]
    [InlineData("aes/dotnet", 300_000)]
    [InlineData("aes/dotnet", 0)]
    [InlineData("aes-ctr/dotnet", 300_000)]
    [InlineData("aes-ecb/dotnet", 300_000)]
    [InlineData("chacha20/tuned", 300_000)]
    [InlineData("aes-gcm/dotnet", 300_000)]
    [InlineData("rsa/dotnet", 13_000)]
    public async Task Gzip_writes_into_one_and_reads_from_the_other(string name, int length)
    {
        using CryptoService service = new Subject(name).Create();
        CancellationToken cancellation = TestContext.Current.CancellationToken;
        using MemoryStream message = new(), opened = new();

        await using (EncryptingStream encrypting = service.CreateEncryptingStream(message))
        {
            await using (var gzip = new GZipStream(encrypting, CompressionLevel.Fastest, leaveOpen: true))
            {
                await gzip.WriteAsync(Bytes(length), cancellation);
            }

            await encrypting.FinishAsync(cancellation);
        }

        Stream decrypting = service.CreateDecryptingStream(new Trickle(message.ToArray(), 999));
        using (var gzip = new GZipStream(decrypting, CompressionMode.Decompress))
        {
            await gzip.CopyToAsync(opened, cancellation);
        }

        AssertSame(Bytes(length), opened.ToArray());
        Assert.True(message.CanWrite);
    }

    [Theory]
    [InlineData("aes/dotnet", 300_000)]
    [InlineData("aes-ecb/dotnet", 300_000)]
    [InlineData("aes-gcm/dotnet", 300_000)]
    [InlineData("rsa/dotnet", 13_000)]
    public void Unfinished_output_never_decrypts_even_where_the_plaintext_looks_like_padding(string name, int length)
    {
        using CryptoService service = new Subject(name).Create();
        byte[] ones = [.. Enumerable.Repeat((byte)1, length)];
        using MemoryStream unfinished = new(), finished = new();

        using (EncryptingStream first = service.CreateEncryptingStream(unfinished))
        using (EncryptingStream second = service.CreateEncryptingStream(finished))
        {
            first.Write(ones);
            first.Abandon();
            second.Write(ones);
            second.Finish();
        }

        AssertSame(ones, service.Decrypt(finished.ToArray()));
        using Stream reader = service.CreateDecryptingStream(new MemoryStream(unfinished.ToArray()));
        Assert.Throws<CryptographicException>(() => reader.CopyTo(Stream.Null));
    }

    [Fact]
    public void A_stream_gives_its_engine_back_once_however_often_it_is_disposed()
    {
        var probe = new ProbeCipher(CipherFamily.Stream);
        CryptoService service = probe.Algorithm.CreateService(Bytes(8));
        EncryptingStream first = service.CreateEncryptingStream(Stream.Null);
        first.Abandon();
        Stream second = service.CreateDecryptingStream(new MemoryStream());
        first.Dispose();
        service.Dispose();

        Assert.Empty(probe.Disposed);
        second.Dispose();
        Assert.Equal((1, 1), (probe.Created.Count, probe.Disposed.Count));
    }

    [Theory]
    [InlineData(4 << 20)]
    [InlineData((12 << 20) + 5)]
    public void A_whole_message_of_unknown_length_survives_being_gathered(int length)
    {
        using CryptoService service = new Subject("aes-gcm/dotnet").Create();
        byte[] plaintext = Bytes(length);
        AssertSame(plaintext, service.Decrypt(Pump(service.Encrypt, plaintext, mostPerRead: 999_999)));
        AssertSame(plaintext, Pump(service.Decrypt, service.Encrypt(plaintext)));
    }
}
