namespace CipherBench;

/// <summary>How a block cipher fills the last block.</summary>
public enum CbcPadding
{
    /// <summary>PKCS #7: one byte to a whole block is added, and decryption checks and removes it.</summary>
    Pkcs7,

    /// <summary>Nothing is added, so the plaintext must be whole blocks.</summary>
    None,

    /// <summary>Zeros fill a partial last block. Decryption keeps them, since they can't be told from data.</summary>
    Zeros,

    /// <summary>ANSI X9.23: zeros, then a byte that gives the padding's length. Decryption checks and removes it.</summary>
    AnsiX923,

    /// <summary>ISO 10126: random bytes, then one that gives the padding's length. Decryption can check only that one.</summary>
    Iso10126,
}
