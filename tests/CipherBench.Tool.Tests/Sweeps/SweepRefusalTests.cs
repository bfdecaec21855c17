using CipherBench.Cli.Model.Cases;

namespace CipherBench.Tool.Tests.Sweeps;

[Trait("Speed", "Slow")]
public sealed class SweepRefusalTests
{
    [Theory]
    [InlineData("sweep -a xor -s 1,5MB --quick", "1,5MB")]
    [InlineData("sweep -a aes-gcm -s 1KB --associated-data 0,5KB --quick", "0,5KB")]
    [InlineData("sweep -a xor -s 1KB --associated-data 16 --quick", "authenticated")]
    [InlineData("study run dibas --quick -o -", "folder")]
    public async Task What_could_only_give_an_unwanted_result_is_refused_before_any_work(string line, string cause)
    {
        using var folder = new TempFolder();

        ProcessResult result = await ToolProcess.RunAsync(folder, line.Split(' '));

        Assert.Contains(cause, result.Expect(2).Error);
        Assert.Empty(Directory.GetFileSystemEntries(folder.Root));
    }

    [Fact]
    public void No_associated_data_can_be_written_with_a_unit() => Assert.Equal(0, Condition.AssociatedData.Parse("0B", "It"));
}
