namespace CipherBench.Cli.Model.Cases;

/// <summary>How ciphertext is written down.</summary>
internal enum TextEncoding
{
    Binary,
    Base64,
    Hex,
}
