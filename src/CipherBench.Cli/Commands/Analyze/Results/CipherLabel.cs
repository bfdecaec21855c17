using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Results;

/// <summary>Says which cipher a row of results is about.</summary>
internal sealed record CipherLabel(
    string Algorithm, int KeyBits, string Provider, string Title, StandingLevel Standing, string StandingReason)
{
    public static CipherLabel Of(Subject subject)
    {
        (CipherChoice cipher, Standing standing) = (subject.Cipher, subject.Cipher.Standing);
        return new(cipher.Algorithm.Name, cipher.KeyBits, subject.Provider.Name, cipher.Title, standing.Level, standing.Reason);
    }
}
