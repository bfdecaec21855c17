using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Model.Cases;

/// <summary>An algorithm at one key size and in one mode, as <c>-a</c> names it.</summary>
internal sealed record CipherChoice(CipherAlgorithm Algorithm, int KeyBits)
{
    /// <summary>Gets the name to type, such as "aes-256", "aes-256-ctr" or "aes-256-cbc-hmac-sha256".</summary>
    public string Name => Join(Cipher.Name, NameHasSize ? null : $"{KeyBits}", NamedMode?.Name, Algorithm.Hmac?.Name);

    /// <summary>Gets the name to show: "AES-256", "AES-256-CTR", or just "ChaCha20", which has one key size.</summary>
    public string Title =>
        Join(Cipher.Title, Cipher.KeyBits.Count == 1 ? null : $"{KeyBits}", NamedMode?.Title, Algorithm.Hmac?.Title);

    /// <summary>Gets whether the key size was typed. It makes no difference to which cipher this is.</summary>
    public bool HasTypedBits { get; private init; }

    /// <summary>Gets the standing. A plug-in may call its cipher insecure, but its word for better isn't taken.</summary>
    public Standing Standing => Algorithm.GetStanding(KeyBits) switch
    {
        { Level: < StandingLevel.Unreviewed } when !Algorithm.IsBuiltIn =>
            new(StandingLevel.Unreviewed, "It comes from a plug-in, whose own claim CipherBench hasn't checked."),
        var standing => standing,
    };

    public bool MayUseAes =>
        !Algorithm.IsBuiltIn
        || Cipher.Name.StartsWith("aes", StringComparison.Ordinal)
        || Cipher.Name.StartsWith("aegis", StringComparison.Ordinal);

    private CipherAlgorithm Cipher => Algorithm.WithoutMac.BaseCipher;

    /// <summary>Gets the mode, unless it is the default with no MAC after it, which goes without saying.</summary>
    private BlockMode? NamedMode => Algorithm == Cipher ? null : Algorithm.WithoutMac.Mode;

    /// <summary>Gets whether the cipher's name ends in its only key size, as "aegis-256" and "aegis-128l" do.</summary>
    private bool NameHasSize =>
        Cipher.KeyBits.Count == 1 && Cipher.Name.Split('-') is [_, .., var last]
        && string.Concat(last.TakeWhile(char.IsAsciiDigit)) == $"{KeyBits}";

    public static CipherChoice Default(CipherAlgorithm algorithm) => new(algorithm, algorithm.DefaultKeyBits);

    /// <summary>Reads NAME[-BITS][-MODE][-hmac-HASH] or other software's spelling of it, ignoring case.</summary>
    public static CipherChoice Parse(string text, CipherCatalog catalog)
    {
        text = text.Trim();
        if (catalog.Find(text) is { } named)
        {
            return Default(named);
        }

        if (CipherSpellings.CutHmac(text) is var (cipher, hmac))
        {
            return Parse(cipher, catalog).With(hmac);
        }

        CipherName name = CipherName.Split(text);
        name = catalog.Find(name.Cipher) is null ? CipherSpellings.Translate(text, catalog) ?? name : name;
        CipherAlgorithm algorithm = catalog.Find(name.Cipher) ?? throw Unknown(name.Cipher, catalog);
        if (name.Mode is not null)
        {
            algorithm = algorithm.Mode is null || algorithm.BaseCipher != algorithm
                ? throw new InputException($"{algorithm.Title} has no choice of mode, so leave '{name.Mode}' out of its name.")
                : algorithm.InMode(name.Mode);
        }

        return name.Bits is { } bits ? new(algorithm, ReadBits(algorithm, bits)) { HasTypedBits = true } : Default(algorithm);
    }

    public static BlockMode ParseMode(string text) =>
        BlockMode.Find(Names.Find(text, BlockMode.All.Select(mode => mode.Name), "mode"))!;

    /// <summary>Gives a block cipher in another mode, and any other cipher as it is.</summary>
    public CipherChoice InMode(BlockMode mode) =>
        Algorithm.Mode is null ? this : this with { Algorithm = Algorithm.InMode(mode) };

    public bool Equals(CipherChoice? other) => (Algorithm, KeyBits) == (other?.Algorithm, other?.KeyBits);

    public override int GetHashCode() => HashCode.Combine(Algorithm, KeyBits);

    private CipherChoice With(Hmac hmac)
    {
        if (Hmac.FindFault(Algorithm) is { } fault)
        {
            throw new InputException(fault);
        }

        return this with { Algorithm = Algorithm.WithHmac(hmac.Hash) };
    }

    private static string Join(params string?[] parts) => string.Join('-', parts.OfType<string>());

    private static InputException Unknown(string name, CipherCatalog catalog) =>
        name.LastIndexOf('-') is var hyphen and > 0
        && catalog.Find(CipherName.Split(name[..hyphen]).Cipher) is { Mode: not null } cipher
            ? Names.Unknown($"{cipher.BaseCipher.Title} mode", name[(hyphen + 1)..], ModesOf(cipher.BaseCipher, catalog))
            : Names.Unknown("algorithm", name, catalog.Algorithms.Select(known => known.Name));

    // GCM is an algorithm of its own, but people know it as a mode of AES.
    private static IEnumerable<string> ModesOf(CipherAlgorithm cipher, CipherCatalog catalog) => BlockMode.All
        .Select(mode => mode.Name)
        .Union(catalog.Algorithms
            .Where(known => known.Name.StartsWith($"{cipher.Name}-", StringComparison.Ordinal))
            .Select(known => known.Name[(cipher.Name.Length + 1)..]));

    /// <summary>Also takes a size that counts parity bits, as .NET's 192 for 3DES does.</summary>
    private static int ReadBits(CipherAlgorithm algorithm, int typed)
    {
        try
        {
            int bits = algorithm.KeyBits.FirstOrDefault(size => 8 * algorithm.WithoutMac.GetKeyLength(size) == typed, typed);
            algorithm.GetKeyLength(bits);
            return bits;
        }
        catch (ArgumentException complaint)
        {
            throw InputException.From(complaint);
        }
    }
}
