using CipherBench.Cli.Commands.Sweep;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Providers;

namespace CipherBench.Tool.Tests.Sweeps;

public class SweepRequestTests
{
    private static readonly SweepRequest Default = new()
    {
        Inputs = [.. SweepRequest.DefaultSizes(quick: false).Select(size => BenchmarkInput.Generated(ContentKind.Random, size))],
    };

    [Fact]
    public void The_bare_sweep_has_every_provider_short_messages_and_all_that_the_first_release_ran()
    {
        CipherCatalog catalog = ToolCatalog.Load([]);
        IReadOnlyList<BenchmarkCase> bare = (Default with { MayAddMessages = true }).Expand(catalog, Assert.Fail);
        SweepRequest named = Default with { Ciphers = [.. SweepRequest.DefaultCiphers(catalog)], MayAddMessages = true };

        Assert.Empty(named.Expand(catalog, Assert.Fail).Except(bare));
        Assert.All(
            SweepRequest.DefaultCiphers(CipherCatalog.BuiltIn),
            cipher => Assert.Subset(
                bare.Where(planned => planned.Cipher.Name == cipher.Name && planned is { Input.Bytes: 200, Io: IoStyle.Memory })
                    .Select(planned => planned.Provider).ToHashSet(),
                cipher.Algorithm.Providers.Where(provider => provider.UnavailableReason is null).Select(provider =>
                    provider.Name).ToHashSet()));
        Assert.Contains(bare, planned =>
            planned is { Cipher.Name: "aes-gcm-256", Provider: "bouncycastle", Input.Bytes: 104_857_600 });
    }

    [Fact]
    public void The_bare_sweep_seals_only_the_candidates_on_large_files_and_starts_no_worker_for_it()
    {
        ILookup<bool, BenchmarkCase> bySealing =
            Default.Expand(ToolCatalog.Load([]), Assert.Fail).ToLookup(planned => planned.Io == IoStyle.Sealed);

        Assert.Equal(8, bySealing[true].Count());
        Assert.Equal(["aes-gcm-256", "chacha20-poly1305-256"], bySealing[true].Select(planned => planned.Cipher.Name).Distinct());
        Assert.Equal([10L << 20, 100L << 20], bySealing[true].Select(planned => planned.Input.Bytes).Distinct());
        Assert.All(
            bySealing[true], planned => Assert.Contains(planned with { Conditions = Conditions.Default }, bySealing[false]));
    }

    [Fact]
    public void The_bare_sweep_has_cbc_with_an_hmac_from_dotnet_alone_at_every_size()
    {
        BenchmarkCase[] withMac =
            [.. Default.Expand(ToolCatalog.Load([]), Assert.Fail).Where(planned => planned.Cipher.Algorithm.Hmac is not null)];

        Assert.Equal(
            ["aes-256-cbc-hmac-sha256 dotnet"],
            withMac.Select(planned => $"{planned.Cipher.Name} {planned.Provider}").Distinct());
        Assert.Equal(Default.Inputs, withMac.Select(planned => planned.Input).Distinct());
        Assert.DoesNotContain(withMac, planned => planned.Io == IoStyle.Sealed);
    }

    [Fact]
    public void Modes_multiply_block_ciphers_only_and_a_named_mode_holds()
    {
        SweepRequest request = Default with
        {
            Ciphers = [.. "aes,3des-ecb,xor".Split(',').Select(name => CipherChoice.Parse(name, CipherCatalog.BuiltIn))],
            Modes = [BlockMode.Cbc, BlockMode.Ctr],
        };

        Assert.Equal(
            ["aes-256", "aes-256-ctr", "3des-168-ecb", "xor-128"],
            request.Expand(CipherCatalog.BuiltIn, Assert.Fail).Select(planned => planned.Cipher.Name).Distinct());
    }

    [Fact]
    public void Named_ciphers_run_on_their_default_providers_at_five_sizes_both_ways()
    {
        IReadOnlyList<BenchmarkCase> cases = (Default with { Ciphers = [.. SweepRequest.DefaultCiphers(CipherCatalog.BuiltIn)] })
            .Expand(CipherCatalog.BuiltIn, Assert.Fail);

        Assert.Equal(100, cases.Count);
        Assert.Equal(
            [
                "aes-256 dotnet", "3des-168 dotnet", "blowfish-448 bouncycastle", "twofish-256 bouncycastle",
                "salsa20-256 bouncycastle", "chacha20-256 bouncycastle", "xor-128 builtin", "rsa-2048 bouncycastle",
                "aes-gcm-256 dotnet", "chacha20-poly1305-256 bouncycastle",
            ],
            cases.Select(planned => $"{planned.Cipher.Name} {planned.Provider}").Distinct());
        Assert.Equal(
            [1024L, 102_400, 1_048_576, 10_485_760, 104_857_600], cases.Select(planned => planned.Input.Bytes).Distinct());
    }

    [Fact]
    public void Only_the_pairs_that_exist_run_and_a_named_cipher_without_one_is_mentioned()
    {
        List<string> notices = [];
        SweepRequest request = Default with
        {
            Ciphers = [.. "rsa,blowfish,xor".Split(',').Select(name => CipherChoice.Parse(name, CipherCatalog.BuiltIn))],
            Providers = ["dotnet", "tuned"],
        };

        IReadOnlyList<BenchmarkCase> cases = request.Expand(CipherCatalog.BuiltIn, notices.Add);

        Assert.Equal(
            ["rsa dotnet", "blowfish tuned"],
            cases.Select(planned => $"{planned.Cipher.Algorithm} {planned.Provider}").Distinct());
        Assert.StartsWith("XOR has no provider", Assert.Single(notices));
    }
}
