namespace CipherBench.Cli.Model.Cases;

internal enum Direction
{
    Encrypt,
    Decrypt,
}
