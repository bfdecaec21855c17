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
        CipherProvider provider =
            (options.Provider is null ? algorithm.DefaultProvider : algorithm.FindProvider(options.Provider))
            ?? throw new ArgumentException(
                $"{algorithm.Title} has no provider '{options.Provider}'. It has {string.Join(", ", algorithm.Providers)}.",
                nameof(options));
        return provider.UnavailableReason is null
            ? provider
            : throw new PlatformNotSupportedException(provider.UnavailableReason);
    }

    private static string? FindFault(CipherAlgorithm algorithm, CryptoOptions options) => options switch
    {
        _ when options.Threads < 1 || options.Threads > CryptoOptions.MaxThreads =>
            Invariant($"Threads must be from 1 to {CryptoOptions.MaxThreads}, not {options.Threads}."),
        { DangerousPadding: < CbcPadding.Pkcs7 or > CbcPadding.Zeros } =>
            "The padding must be Pkcs7, None or Zeros.",
        { DangerousPadding: not CbcPadding.Pkcs7 } when algorithm.Family != CipherFamily.Cbc =>
            $"Only CBC ciphers have a choice of padding, and {algorithm.Title} isn't one.",
        { AssociatedData.IsEmpty: false } when algorithm.Family != CipherFamily.Authenticated =>
            $"Only authenticated ciphers take associated data, and {algorithm.Title} isn't one.",
        { DangerousFixedIv.IsEmpty: false } when algorithm.IvSize == 0 =>
            $"{algorithm.Title} takes no IV.",
        { DangerousFixedIv: { IsEmpty: false } iv } when iv.Length != algorithm.IvSize =>
            Invariant($"{algorithm.Title} takes an IV of {algorithm.IvSize} bytes, not {iv.Length}."),
        _ => null,
    };
}
