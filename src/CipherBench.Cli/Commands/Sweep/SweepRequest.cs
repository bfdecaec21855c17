using CipherBench.Cli.Commands.Sweep.Reports.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;
using CipherBench.Cli.Providers;
using CipherBench.Cli.Providers.Profiles;
using CipherBench.Cli.Runner;

namespace CipherBench.Cli.Commands.Sweep;

/// <summary>The lists of a sweep, whose product is its cases.</summary>
internal sealed record SweepRequest
{
    /// <summary>Gets the ciphers, or none for the default set.</summary>
    public IReadOnlyList<CipherChoice> Ciphers { get; init; } = [];

    /// <summary>Gets the modes to run each block cipher in, or none for the one that it has.</summary>
    public IReadOnlyList<BlockMode> Modes { get; init; } = [];

    /// <summary>Gets the providers' names, or none for the default choice.</summary>
    public IReadOnlyList<string> Providers { get; init; } = [];

    public required IReadOnlyList<BenchmarkInput> Inputs { get; init; }

    public IReadOnlyList<Direction> Directions { get; init; } = [Direction.Encrypt, Direction.Decrypt];

    public IReadOnlyList<Conditions> Conditions { get; init; } = [Cli.Model.Cases.Conditions.Default];

    /// <summary>Gets whether the inputs and the I/O style were left to the tool, which then adds short messages.</summary>
    public bool MayAddMessages { get; init; }

    /// <summary>Gets whether the user asked how a shared service behaves under callers.</summary>
    public bool HasCallers { get; init; }

    /// <summary>Gets whether to add only the providers that may be the answer, and tuned beside them.</summary>
    public bool Quick { get; init; }

    /// <summary>Gets whether the user named no cipher or library, and so asks which to use.</summary>
    private bool IsOpenQuestion => Ciphers.Count == 0 && Providers.Count == 0;

    public static IEnumerable<long> DefaultSizes(bool quick) =>
        new[] { ByteSize.KB, 100 * ByteSize.KB, ByteSize.MB, 10 * ByteSize.MB, 100 * ByteSize.MB }
            .Where(size => !quick || size <= ByteSize.MB);

    /// <summary>Leaves out the optional ciphers, and the older form of ChaCha20, which runs at the same speed.</summary>
    public static IEnumerable<CipherChoice> DefaultCiphers(CipherCatalog catalog) => catalog.Algorithms
        .Where(algorithm => !algorithm.IsOptional && algorithm.Name != ChaCha20OriginalCryptoService.Definition.Name)
        .Select(CipherChoice.Default);

    /// <summary>Lists the cases, input by input, so that those that get compared are timed together.</summary>
    /// <param name="catalog">Where the default ciphers come from.</param>
    /// <param name="notice">Told of each cipher that was asked for by name and is left out.</param>
    public IReadOnlyList<BenchmarkCase> Expand(CipherCatalog catalog, Action<string> notice)
    {
        CipherChoice[] ciphers = [.. (Ciphers.Count > 0 ? Ciphers : DefaultCiphers(catalog)).SelectMany(InEachMode).Distinct()];
        IReadOnlyList<(CipherChoice Cipher, CipherProvider Provider)> pairs =
            ProviderChoice.Pair(ciphers, Providers, Ciphers.Count > 0 ? notice : null);
        (BenchmarkInput Input, Conditions Conditions)[] settings = Settings();

        // What the user's own lists make is never refused for the sake of cases that the tool added.
        Plan.RequireSize((double)Inputs.Count * pairs.Count * Conditions.Count * Directions.Count);
        BenchmarkCase[] Cases(IEnumerable<(CipherChoice Cipher, CipherProvider Provider)> contenders) =>
        [
            .. from input in settings.GroupBy(setting => setting.Input, setting => setting.Conditions)
               from rivals in contenders.GroupBy(pair => pair.Cipher)
               from conditions in input
               from pair in rivals.Where((pair, place) => !IsOpenQuestion || place == 0 || IsWorthTiming(pair, input.Key))
               from direction in Directions
               select new BenchmarkCase(pair.Cipher, pair.Provider.Name, direction, input.Key, conditions),
        ];
        BenchmarkCase[] wide =
            IsOpenQuestion ? Cases([.. ProviderChoice.Pair(ciphers, [ProviderChoice.All], null), .. CbcWithHmac(catalog)]) : [];
        return wide.Length is > 0 and <= Plan.MaxCases / 10
            ? [.. wide.Concat(Sealed(wide)).OrderBy(planned => planned.Input.Bytes)]
            : Cases(pairs);
    }

    /// <summary>
    /// Times the sealed format for the ciphers that may be the choice but can't stream. Each runs on one audited provider that
    /// has a worker already: the platform's, if it has the cipher.
    /// </summary>
    private IEnumerable<BenchmarkCase> Sealed(BenchmarkCase[] cases)
    {
        BenchmarkInput[] large = [.. Inputs.Where(input => input.Bytes >= Choice.LargeFile)];
        BenchmarkInput[] largest = [.. large.TakeLast(large.All(input => input.Content is not null) ? 2 : 1)];
        return
            from planned in cases
            where Conditions is [var only] && !only.Unusual.Any() && largest.Contains(planned.Input)
            where planned.Cipher is { Standing.Level: StandingLevel.Recommended, Algorithm.HoldsWholeMessage: true }
            where planned.Cipher.Algorithm.Hmac is null && ProviderProfile.CaveatOf(planned.Provider) is null
            group planned by (planned.Cipher, planned.Input, planned.Direction) into providers
            let chosen = providers.FirstOrDefault(planned => planned.Provider == "dotnet", providers.First())
            select chosen with { Conditions = chosen.Conditions.With(Condition.Io, IoStyle.Sealed) };
    }

    /// <summary>
    /// Decides on a provider that isn't its cipher's default. One that may be the answer gets every input. The others run at
    /// a steady speed from 1 MB up, and would spend most of the run's time on showing that again.
    /// </summary>
    private bool IsWorthTiming((CipherChoice Cipher, CipherProvider Provider) pair, BenchmarkInput input)
    {
        string? caveat = ProviderProfile.CaveatOf(pair.Provider.Name);
        bool isNative = caveat == ProviderProfile.ForMeasurementOnly;
        bool isSmall = input.Bytes <= (pair.Cipher.Algorithm.IsAsymmetric ? ByteSize.KB : ByteSize.MB);
        return pair.Cipher.Standing.Level == StandingLevel.Recommended
            ? caveat is null || (isSmall && !(isNative && Quick))
            : !isNative && isSmall && !Quick;
    }

    /// <summary>Lets CBC compete for the choice. It gets one provider, since each costs a process in every round.</summary>
    private IEnumerable<(CipherChoice, CipherProvider)> CbcWithHmac(CipherCatalog catalog)
    {
        CipherAlgorithm algorithm = catalog[AesCryptoService.Definition.Name].WithHmac(Hmac.Sha256.Hash);
        bool wantsCbc = Modes.Count == 0 || Modes.Contains(BlockMode.Cbc);
        return wantsCbc ? [(CipherChoice.Default(algorithm), algorithm.DefaultProvider)] : [];
    }

    /// <summary>A mode in a cipher's own name holds, whatever the list says.</summary>
    private IEnumerable<CipherChoice> InEachMode(CipherChoice cipher) =>
        Modes.Count == 0 || cipher.Algorithm != cipher.Algorithm.BaseCipher ? [cipher] : Modes.Select(cipher.InMode);

    private (BenchmarkInput, Conditions)[] Settings()
    {
        Plan.RequireSize((double)Inputs.Count * Conditions.Count);
        return
        [
            .. from conditions in Conditions
               where IsOpenQuestion && MayAddMessages
               let message = BenchmarkInput.Generated(ContentKind.Random, SweepView.ShortMessage)
               select (message, conditions.With(Condition.Io, IoStyle.Memory)),
            .. from input in Inputs from conditions in Conditions select (input, conditions),
        ];
    }
}
