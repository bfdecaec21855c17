using System.Security.Cryptography;
using System.Text;
using CipherBench.Files;
using static CipherBench.Tests.Files.FileTesting;

namespace CipherBench.Tests.Files;

public sealed class KeyFileTests
{
    private static readonly Encoding[] CharacterSets =
        [new UTF8Encoding(false), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode];

    [Theory]
    [InlineData("00a1b2ff")]
    [InlineData("00A1B2FF\r\n")]
    [InlineData("\n 00 a1\tB\r\n2 ff \n\n")]
    [InlineData("00a1\u00A0b2ff\u200B")]
    public void Hex_is_taken_as_people_save_it(string text) => Assert.All(CharacterSets, set =>
    {
        using var secret = FileSecret.FromKeyFile([.. set.Preamble, .. set.GetBytes(text)]);
        Assert.Equal([0x00, 0xA1, 0xB2, 0xFF], secret.Bytes);
    });

    [Fact]
    public void Rsa_keys_are_taken_as_people_save_them()
    {
        string pem = Encoding.ASCII.GetString(Fixture("rsa.key"));
        using var rsa = RSA.Create();
        rsa.ImportFromPem(pem);
        string[] texts = [pem.ReplaceLineEndings("\r\n"), pem.TrimEnd(), $"My key\n{pem}", rsa.ExportRSAPrivateKeyPem()];
        byte[][] files =
        [
            rsa.ExportPkcs8PrivateKey(),
            Fixture("rsa.key.pub"),
            .. from text in texts from set in CharacterSets select (byte[])[.. set.Preamble, .. set.GetBytes(text)],
        ];
        Assert.All(files, file => Assert.Equal(Fixture("rsa.key.pub"), KeyFile.GetPublicKey(file)));
    }

    [Theory]
    [InlineData("", "is empty")]
    [InlineData("abc\n", "3 hex digits")]
    [InlineData("0x00ff", "Line 1, column 2")]
    [InlineData("00ff\n00 # mine", "Line 2, column 4")]
    [InlineData("-----BEGIN PRIVATE KEY-----\nAAAA", "no complete")]
    public void Anything_else_is_refused(string text, string message) => Assert.Contains(
        message, Assert.Throws<ArgumentException>(() => FileSecret.FromKeyFile(Encoding.UTF8.GetBytes(text))).Message);

    [Theory]
    [InlineData(KeyEncoding.Base64, "+/8AobI=", "FBFF00A1B2")]
    [InlineData(KeyEncoding.Base64, " -_8A\r\nobI\r\n", "FBFF00A1B2")]
    [InlineData(KeyEncoding.Base64, "00ff", "D347DF")]
    [InlineData(KeyEncoding.Text, "00ff", "30306666")]
    [InlineData(KeyEncoding.Text, " é \r\n  \r\n", "20C3A920")]
    public void A_key_is_read_in_the_encoding_that_was_named(KeyEncoding encoding, string text, string hex) =>
        Assert.All(CharacterSets, set =>
        {
            using var secret = FileSecret.FromKeyFile([.. set.Preamble, .. set.GetBytes(text)], encoding);
            Assert.Equal(hex, Convert.ToHexString(secret.Bytes));
        });

    [Theory]
    [InlineData("EFBBBF200D0A")]
    [InlineData("3082FFFE000A")]
    public void A_binary_key_keeps_every_byte(string hex)
    {
        using var secret = FileSecret.FromKeyFile(Convert.FromHexString(hex), KeyEncoding.Binary);
        Assert.Equal(hex, Convert.ToHexString(secret.Bytes));
    }

    [Theory]
    [InlineData(KeyEncoding.Base64, "AAAA\nA*AA", "Line 2, column 2")]
    [InlineData(KeyEncoding.Base64, "AAAAA", "cut short")]
    [InlineData(KeyEncoding.Text, "one\ntwo", "more than one line")]
    [InlineData(KeyEncoding.Text, "caf\u00E9", "isn't UTF-8")]
    [InlineData(KeyEncoding.Text, "k\0e\0y\0", "isn't UTF-8")]
    [InlineData(KeyEncoding.Text, "\r\n", "is empty")]
    [InlineData(KeyEncoding.Binary, "", "is empty")]
    [InlineData((KeyEncoding)9, "00", "Hex, Base64, Text or Binary")]
    public void A_key_that_does_not_fit_its_encoding_is_refused(KeyEncoding encoding, string latin1, string message) =>
        Assert.Contains(
            message,
            Assert.ThrowsAny<ArgumentException>(
                () => FileSecret.FromKeyFile(Encoding.Latin1.GetBytes(latin1), encoding)).Message);

    [Fact]
    public void No_encoding_makes_a_symmetric_key_of_a_public_one()
    {
        string pem = Encoding.ASCII.GetString(Fixture("rsa.key.pub"));
        string base64 = string.Concat(pem.Split('\n').Where(line => !line.StartsWith('-')));
        byte[][] files = [Fixture("rsa.key.pub"), Encoding.ASCII.GetBytes(base64), Convert.FromBase64String(base64),
            Fixture("public-hex.key")];
        Assert.All(Enum.GetValues<KeyEncoding>(), encoding => Assert.All(files, file =>
        {
            using var secret = FileSecret.FromKeyFile(file, encoding);
            Assert.Equal((SecretKind.Rsa, true), (secret.Kind, secret.IsPublicKey));
        }));
    }

    [Fact]
    public void A_long_file_is_refused() =>
        Assert.Throws<ArgumentException>(() => FileSecret.FromKeyFile(Encoding.ASCII.GetBytes(new string('a', 65_538))));

    [Fact]
    public void Every_generated_key_works_with_its_algorithm() => Assert.All(RunnableAlgorithms, algorithm =>
    {
        using var secret = FileSecret.FromKeyFile(KeyFile.Generate(algorithm, algorithm.KeyBits[0]));
        var format = new RawFormat(Cipher(algorithm.Name, algorithm.KeyBits[0]));
        Assert.Equal(Data(300), format.Decrypt(format.Encrypt(Data(300), secret), secret));
    });

    [Theory]
    [InlineData("aes.key")]
    [InlineData("rsa.key")]
    [InlineData("rsa.key.pub")]
    public void Fuzzed_keys_give_a_key_or_a_clear_error(string name)
    {
        var random = new Random(3);
        byte[] intruders = [.. "0aFz+/=- \r\n"u8, 0, 0x30, 0x82, 0xEF, 0xFE, 0xFF];
        byte[] original = Fixture(name);
        int refused = 0;
        for (int round = 0; round < 600; round++)
        {
            List<byte> content = [.. original];
            int at = random.Next(4) == 0 ? 0 : random.Next(content.Count - 4);
            content.RemoveRange(at, random.Next(5));
            content.InsertRange(at, random.GetItems(intruders, random.Next(5)));
            Exception? failure = Record.Exception(() => FileSecret.FromKeyFile([.. content]).Dispose());
            Assert.True(failure is null || failure.GetType() == typeof(ArgumentException), failure?.ToString());
            refused += failure is null ? 0 : 1;
        }

        Assert.InRange(refused, 300, 599);
    }
}
