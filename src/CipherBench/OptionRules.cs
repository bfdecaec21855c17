using static System.FormattableString;

namespace CipherBench;

/// <summary>Which options fit which algorithm. One that would be ignored is refused instead.</summary>
internal static class OptionRules
{
    public static void Check(CipherAlgorithm algorithm, CryptoOptions options)
    {
        if (FindFault(algorithm, options) is { } fault)
        {
            throw new ArgumentException(fault, nameof(options));
        }
    }

    public static CipherProvider ChooseProvider(CipherAlgorithm algorithm, CryptoOptions options)
    {
        int ivSize = options.DangerousFixedIv.Length;
        bool needsOtherNonces = algorithm.IsAuthenticated && ivSize != 0 && ivSize != algorithm.IvSize;
        CipherProvider usual =
            needsOtherNonces ? algorithm.Providers.First(known => known.TakesOtherNonceSizes) : algorithm.DefaultProvider;
        CipherProvider provider = (options.Provider is null ? usual : algorithm.FindProvider(options.Provider))
            ?? throw new ArgumentException(
                $"{algorithm.Title} has no provider '{options.Provider}'. It has {string.Join(", ", algorithm.Providers)}.",
                nameof(options));
        if (needsOtherNonces && !provider.TakesOtherNonceSizes)
        {
            throw new ArgumentException(
                Invariant($"{algorithm.Title} from {provider} takes a nonce of {algorithm.IvSize} bytes, not {ivSize}. ")
                + $"Use {usual}.",
                nameof(options));
        }

        return provider.UnavailableReason is null
            ? provider
            : throw new PlatformNotSupportedException(provider.UnavailableReason);
    }

    private static string? FindFault(CipherAlgorithm algorithm, CryptoOptions options) => options switch
    {
        _ when options.Threads < 1 || options.Threads > CryptoOptions.MaxThreads =>
            Invariant($"Threads must be from 1 to {CryptoOptions.MaxThreads}, not {options.Threads}."),
        { DangerousPadding: < CbcPadding.Pkcs7 or > CbcPadding.Iso10126 } =>
            "The padding must be Pkcs7, None, Zeros, AnsiX923 or Iso10126.",
        { PadsEveryMode: true } or { DangerousPadding: not CbcPadding.Pkcs7 } when algorithm.Hmac is not null =>
            $"{algorithm.Title} has no choice of padding: under an HMAC, CBC always uses PKCS #7 and the rest don't pad.",
        { PadsEveryMode: true } when algorithm.Mode is null =>
            $"Only block ciphers have a choice of padding, and {algorithm.Title} has none.",
        { TagFirst: true } when !algorithm.IsAuthenticated =>
            $"Only authenticated ciphers have a tag, and {algorithm.Title} isn't one.",
        { DangerousPadding: not CbcPadding.Pkcs7, PadsEveryMode: false } when !algorithm.IsPadded =>
            $"Only CBC and ECB have a choice of padding, and {algorithm.Title} is neither.",
        { AssociatedData.IsEmpty: false } when !algorithm.IsAuthenticated =>
            $"Only authenticated ciphers take associated data, and {algorithm.Title} isn't one.",
        { DangerousFixedIv.IsEmpty: false } when algorithm.IvSize == 0 =>
            $"{algorithm.Title} takes no IV.",
        { DangerousFixedIv: { IsEmpty: false } iv } when iv.Length != algorithm.IvSize
            && !algorithm.OtherIvSizes.Contains(iv.Length) =>
            Invariant($"{algorithm.Title} takes an IV of {DescribeIvSizes(algorithm)} bytes, not {iv.Length}."),
        _ => null,
    };

    private static string DescribeIvSizes(CipherAlgorithm algorithm) =>
        Errors.Describe([.. algorithm.OtherIvSizes.Union([algorithm.IvSize]).Order()]);
}
