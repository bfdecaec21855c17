using CipherBench.Native;
using CipherBench.Tests.Contract;

namespace CipherBench.Tests.Native;

public sealed class NativePeersTests
{
    public static TheoryData<string> ProviderNames =>
        [.. Subject.Catalog.Algorithms.SelectMany(algorithm => algorithm.Providers, (_, provider) => provider.Name).Distinct()];

    [Theory]
    [MemberData(nameof(ProviderNames))]
    public void The_contract_tests_reach_every_algorithm_of_a_provider(string name)
    {
        foreach (CipherAlgorithm algorithm in Subject.Catalog.Algorithms)
        {
            if (algorithm.FindProvider(name) is { } provider)
            {
                Subject.Require(provider);
                Assert.Contains($"{algorithm}/{name}", Subject.All.Select(row => row.Data));
            }
        }
    }

    [Fact]
    public void A_worker_gets_only_the_peer_that_it_names()
    {
        IEnumerable<string> PeersFor(string provider) => NativePeers.AddTo(CipherCatalog.BuiltIn, [provider]).Algorithms
            .SelectMany(algorithm => algorithm.Providers).Select(known => known.Name).Intersect(NativePeers.Names);

        Assert.Equal(["libsodium"], PeersFor("libsodium"));
        Assert.Empty(PeersFor("dotnet"));
    }

    [Fact]
    public void A_missing_library_is_listed_with_the_way_to_get_it()
    {
        var peer = new AbsentPeer();
        CipherAlgorithm aes = peer.AddTo(CipherCatalog.BuiltIn)["aes"];

        var refusal =
            Assert.Throws<PlatformNotSupportedException>(() => aes.CreateService(new byte[16], new() { Provider = "absent" }));
        Assert.Null(peer.Version);
        Assert.Equal($"absent is not installed. {peer.InstallHint}", refusal.Message);
        Assert.Contains("no-such-cipher", peer.InstallHint, StringComparison.Ordinal);
    }

    [Theory]
    [InlineData("aegis-128l")]
    [InlineData("aegis-256")]
    public void Libsodium_offers_aegis_from_the_version_that_has_it(string name)
    {
        INativePeer peer = NativePeers.All.Single(known => known.Name == "libsodium");
        Prerequisites.Require(peer.Version is not null, peer.InstallHint);
        bool hasAegis = Version.Parse(peer.Version.Split(' ')[1]) >= new Version(1, 0, 19);

        Assert.Equal(hasAegis, Subject.Catalog[name].FindProvider(peer.Name)!.UnavailableReason is null);
    }

    [Fact]
    public void OpenSsl_runs_in_another_context_than_the_one_that_dotnet_uses()
    {
        var peer = new OpenSslPeer();
        Prerequisites.Require(
            NativePeers.All.Any(known => known is { Name: "openssl", Version: not null }), peer.InstallHint);
        Assert.NotNull(peer.Version);

        // One context gives the same object each time.
        nint shared = OpenSslApi.FetchCipher(0, "AES-128-CBC", null);
        Assert.Equal(shared, OpenSslApi.FetchCipher(0, "AES-128-CBC", null));
        Assert.DoesNotContain(peer.Fetch("AES-128-CBC"), new[] { 0, shared });
    }

    [Fact]
    public void A_blowfish_key_that_libgcrypt_calls_weak_works_there_too()
    {
        // This key gives an S-box two equal entries.
        byte[] key = Convert.FromHexString("00000000000000000000000000008f41");
        var subject = new Subject("blowfish/libgcrypt");
        using CryptoService service = subject.Create(key), reference = subject.Reference().Create(key);
        Assert.Equal([1, 2, 3], reference.Decrypt(service.Encrypt([1, 2, 3])));
    }

    private sealed class AbsentPeer() : PeerLibrary(
        "absent",
        new(["libno-such-cipher.so"], ["no-such-cipher.dylib"], ["no-such-cipher.dll"], "no-such-cipher", "no-such-cipher"))
    {
        protected override IEnumerable<Offer> Offers => [new("aes", _ => throw new InvalidOperationException())];

        protected override string Start() => "1.0";
    }
}
