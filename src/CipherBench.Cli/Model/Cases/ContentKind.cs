namespace CipherBench.Cli.Model.Cases;

/// <summary>What a generated input holds.</summary>
internal enum ContentKind
{
    Random,
    Text,
    Image,
    Audio,
    Video,
    Pdf,
}
