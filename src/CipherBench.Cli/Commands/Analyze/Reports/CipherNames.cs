using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Documents;

namespace CipherBench.Cli.Commands.Analyze.Reports;

/// <summary>Names the ciphers of one report, adding the provider where the title alone would be ambiguous.</summary>
internal sealed class CipherNames(IEnumerable<CipherLabel> ciphers)
{
    private readonly ILookup<string, CipherLabel> _byTitle = ciphers.ToLookup(cipher => cipher.Title);

    public string Of(CipherLabel cipher) =>
        _byTitle[cipher.Title].Count() > 1 ? $"{cipher.Title} ({cipher.Provider})" : cipher.Title;

    public string List(IEnumerable<CipherLabel> some) => Words.Listed(some.Select(Of), most: int.MaxValue);
}
