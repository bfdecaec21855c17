namespace CipherBench;

/// <summary>The names of the library's providers, for <see cref="CryptoOptions.Provider"/>.</summary>
public static class ProviderNames
{
    /// <summary>System.Security.Cryptography, which calls the operating system's library.</summary>
    public const string DotNet = "dotnet";

    /// <summary>Bouncy Castle, in managed code.</summary>
    public const string BouncyCastle = "bouncycastle";

    /// <summary>CipherBench's own fast kernels. They are unaudited, and the default only for AEGIS, which has no other.</summary>
    public const string Tuned = "tuned";

    /// <summary>CipherBench's own XOR.</summary>
    public const string Builtin = "builtin";
}
