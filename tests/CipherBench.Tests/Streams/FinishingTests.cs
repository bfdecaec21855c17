using System.Security.Cryptography;
using System.Text;
using CipherBench.Files;
using CipherBench.Tests.Files;

namespace CipherBench.Tests.Streams;

/// <summary>A message gets its ending when all went well, and its lack is never silent.</summary>
public sealed class FinishingTests
{
    private static CancellationToken Token => TestContext.Current.CancellationToken;

    [Theory]
    [MemberData(nameof(StreamForms.All), MemberType = typeof(StreamForms))]
    public async Task Disposal_throws_when_Finish_was_forgotten(string name)
    {
        using var forms = new StreamForms(name);
        var writer = new StreamWriter(forms.CreateEncryptingStream(Stream.Null));
        writer.Write("Meet at noon");
        EncryptingStream untouched = forms.CreateEncryptingStream(Stream.Null);

        Assert.Throws<InvalidOperationException>(writer.Dispose);
        await Assert.ThrowsAsync<InvalidOperationException>(() => untouched.DisposeAsync().AsTask());
        await untouched.DisposeAsync();
    }

    [Theory]
    [MemberData(nameof(StreamForms.All), MemberType = typeof(StreamForms))]
    public async Task A_callback_that_returns_is_finished_even_if_it_closed_the_stream(string name)
    {
        using var forms = new StreamForms(name);
        using var first = new MemoryStream();
        using var second = new MemoryStream();

        forms.EncryptTo(first, plaintext =>
        {
            using var writer = new StreamWriter(plaintext);
            writer.Write("Meet at noon");
        });
        await forms.EncryptToAsync(
            second,
            async plaintext =>
            {
                await using var writer = new StreamWriter(plaintext);
                await Task.Yield();
                await writer.WriteAsync("Meet at one");
            },
            Token);

        Assert.Equal("Meet at noon", Encoding.UTF8.GetString(forms.Decrypt(first.ToArray())));
        Assert.Equal("Meet at one", Encoding.UTF8.GetString(forms.Decrypt(second.ToArray())));
    }

    [Theory]
    [MemberData(nameof(StreamForms.All), MemberType = typeof(StreamForms))]
    public async Task A_callback_that_fails_or_is_cancelled_gets_no_ending_and_keeps_its_exception(string name)
    {
        using var forms = new StreamForms(name);
        using var message = new MemoryStream();
        using var cancellation = new CancellationTokenSource();

        Assert.Throws<FormatException>(() => forms.EncryptTo(message, plaintext =>
        {
            using var writer = new StreamWriter(plaintext);
            writer.Write("Meet at");
            throw new FormatException();
        }));
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => forms.EncryptToAsync(
            message,
            plaintext =>
            {
                plaintext.Write("Meet at"u8);
                return cancellation.CancelAsync();
            },
            cancellation.Token));

        Assert.Throws<CryptographicException>(() => forms.Decrypt(message.ToArray()));
    }

    [Fact]
    [Obsolete("Only an obsolete method can make these calls, which fail to compile elsewhere.")]
    public void An_asynchronous_callback_is_not_taken_for_one_that_has_done_its_work()
    {
        using var service = new AesGcmCryptoService(Bytes(32));
        using FileSecret secret = FileTesting.Secret();
        using var message = new MemoryStream();
        var format = new SealedFormat();
        static async ValueTask WriteLaterAsync(Stream plaintext)
        {
            await Task.Yield();
            plaintext.WriteByte(1);
        }

#pragma warning disable xUnit1051 // These calls never start any work.
        Assert.Throws<NotSupportedException>(() => service.EncryptTo(message, stream => WriteLaterAsync(stream)));
        Assert.Throws<NotSupportedException>(() => service.EncryptTo(message, async stream => await WriteLaterAsync(stream)));
        Assert.Throws<NotSupportedException>(() => format.EncryptTo(message, secret, stream => WriteLaterAsync(stream)));
        Assert.Throws<NotSupportedException>(() => format.EncryptTo(message, secret, async stream => await Task.Yield()));
#pragma warning restore xUnit1051
        Assert.Equal(0, message.Length);
    }

    [Fact]
    public void A_callback_that_swallows_a_failed_write_is_not_finished()
    {
        using var forms = new StreamForms("aes/dotnet");
        using var full = new MemoryStream(new byte[100]);

        Assert.Throws<InvalidOperationException>(() =>
            forms.EncryptTo(full, plaintext => Assert.Throws<NotSupportedException>(() => plaintext.Write(forms.Plaintext))));
    }

    [Fact]
    public void A_stream_that_a_callback_kept_is_closed_afterwards()
    {
        using var forms = new StreamForms("sealed/1");
        Stream? kept = null;

        forms.EncryptTo(Stream.Null, plaintext => kept = plaintext);

        Assert.Throws<ObjectDisposedException>(() => kept!.WriteByte(1));
    }

    [Fact]
    public void Abandoning_a_finished_stream_leaves_its_message_whole()
    {
        using var forms = new StreamForms("aes-gcm/dotnet");
        using var message = new MemoryStream();
        using EncryptingStream stream = forms.CreateEncryptingStream(message);

        stream.Write(forms.Plaintext);
        stream.Finish();
        stream.Abandon();

        AssertSame(forms.Plaintext, forms.Decrypt(message.ToArray()));
    }
}
