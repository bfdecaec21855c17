using System.Text;
using CipherBench.Cli.Commands.Encrypt.Secrets;
using CipherBench.Files;

namespace CipherBench.Tool.Tests.Encryption;

[Trait("Speed", "Slow")]
public sealed class PasswordTests : FileCommandTest
{
    [Theory]
    [InlineData("pä ss", false)]
    [InlineData("비밀번호 がぎ", false)]
    [InlineData("पासवर्ड รหัสผ่าน கடவுச்சொல் பால்", false)]
    [InlineData("pass ", true)]
    [InlineData("pa\u00A0ss", true)]
    [InlineData("pa\u200Bss", true)]
    [InlineData("pa\u2028ss", true)]
    [InlineData("pa\u3164ss", true)]
    [InlineData("pass\uFE0F", true)]
    [InlineData("pass\U000E0041", true)]
    [InlineData("pa\u0308ss", true)]
    [InlineData("\u1107\u1175", true)]
    [InlineData("\u304B\u3099", true)]
    public void What_cannot_be_seen_is_found(string password, bool isFound) =>
        Assert.Equal(isFound, TypedText.FindSurprise(Encoding.UTF8.GetBytes(password)) is not null);

    [Fact]
    public void Every_letter_that_unicode_composes_is_found_in_parts()
    {
        Assert.SkipWhen("ä".Normalize(NormalizationForm.FormD).Length == 1, "This .NET has no normalisation data.");
        IEnumerable<string> decomposed =
            from code in Enumerable.Range(0, 0xD800)
            let letter = char.ConvertFromUtf32(code)
            let parts = letter.Normalize(NormalizationForm.FormD)
            where parts != letter && letter.IsNormalized()
            select parts;

        Assert.All(decomposed, parts => Assert.NotNull(TypedText.FindSurprise(Encoding.UTF8.GetBytes(parts))));
    }

    [Theory]
    [InlineData("pass ")]
    [InlineData("\u1107\u1175")]
    public async Task A_password_that_cannot_be_retyped_only_decrypts(string password)
    {
        Folder.Write("password", password + "\n");
        using var secret = FileSecret.FromPassword(password);
        using var old = new MemoryStream();
        new SealedFormat().Encrypt(new MemoryStream(Plaintext), old, secret);

        await RunAsync("encrypt plain -o out --password-file password", exitCode: 2);

        Assert.DoesNotContain("out", FileNames);
        Assert.Equal(Plaintext, (await RunAsync("decrypt - -o - --password-file password", input: old.ToArray())).OutputBytes);
    }

    [Theory]
    [InlineData("", 1023, 0)]
    [InlineData("", 1024, 2)]
    [InlineData("\uFEFF", 9, 2)]
    public async Task A_password_file_that_openssl_reads_otherwise_does_not_encrypt(string mark, int length, int exitCode)
    {
        Folder.Write("password", mark + new string('p', length) + "\n");

        await RunAsync("encrypt plain -o out --format openssl --iterations 9 --password-file password", exitCode);

        Assert.Equal(exitCode == 0, FileNames.Contains("out"));
    }
}
