using System.Diagnostics;

namespace CipherBench.Tool.Tests.Encryption;

[Trait("Speed", "Slow")]
public sealed class MissingProviderTests : FileCommandTest
{
    [Theory]
    [InlineData("aes-gcm", true)]
    [InlineData("aegis-256", false)]
    public async Task Another_provider_is_suggested_only_if_there_is_one(string cipher, bool hasOther)
    {
        ProcessStartInfo tool = ToolProcess.Describe(
            Folder, $"encrypt plain -o data --format raw --key-file key -a {cipher} -p tuned".Split(' '));
        tool.Environment["DOTNET_EnableHWIntrinsic"] = "0";

        string error = (await tool.RunAsync()).Expect(2).Error;

        Assert.Equal(hasOther, error.Contains("-p.", StringComparison.Ordinal));
        Assert.Equal(!hasOther, error.Contains("-a.", StringComparison.Ordinal));
    }
}
