using System.CommandLine;
using CipherBench.Cli.Commands.Common.Options;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Report;

/// <summary>The options that narrow saved results. The whole report is then built from the cases that are left.</summary>
internal sealed class Selection
{
    private const string All = "all";

    private readonly ListOption _algorithms = new("--algorithm", "NAME[-BITS][-MODE],...", "Keep only these ciphers.", "-a");
    private readonly ListOption _providers = new("--provider", "NAME,...", "Keep only these providers.", "-p");
    private readonly ListOption _sizes = new("--size", "SIZE,...", "Keep only these sizes.", "-s");
    private readonly ListOption _directions = new("--direction", "WAY,...", "Keep only encrypt or decrypt.");

    public Selection(Command command)
    {
        foreach (ListOption option in Options)
        {
            command.Add(option);
        }
    }

    private ListOption[] Options => [_algorithms, _providers, _sizes, _directions];

    public bool IsGiven(ParseResult arguments) => Options.Any(option => arguments.GetResult(option) is { Implicit: false });

    public IReadOnlyList<RunResults> Apply(ParseResult arguments, IReadOnlyList<RunResults> runs)
    {
        if (!IsGiven(arguments))
        {
            return runs;
        }

        foreach (string list in arguments.GetValue(_sizes) ?? [])
        {
            SizeList.RequireClear(list);
        }

        CaseResult[] cases = [.. runs.SelectMany(run => run.Cases)];
        Func<CaseResult, bool> Read(ListOption option, Func<string, Func<CaseResult, bool>> parse, Func<CaseResult, string> name)
        {
            IReadOnlyList<Func<CaseResult, bool>> tests = option.Read(arguments, text =>
            {
                Func<CaseResult, bool> test = Same(text, All) ? _ => true : parse(text);
                if (!cases.Any(test))
                {
                    throw new InputException(
                        $"These results have no case for {option.Name} {Names.Shorten(text)}. "
                        + $"They have {string.Join(", ", cases.Select(name).Distinct().Take(30))}.");
                }

                return test;
            });
            return result => tests.Count == 0 || tests.Any(test => test(result));
        }

        Func<CaseResult, bool>[] filters =
        [
            Read(_algorithms, text => IsCipher(text, cases), result => result.Cipher),
            Read(_providers, text => result => Same(text, result.Provider), result => result.Provider),
            Read(
                _sizes,
                text => result => result.PlaintextBytes == ByteSize.Parse(text),
                result => ByteSize.FormatExact(result.PlaintextBytes)),
            Read(
                _directions,
                text => result => result.Direction == Names.Parse<Direction>(text, "direction"),
                result => Names.Of(result.Direction)),
        ];
        RunResults[] narrowed = [.. runs.Select(run => Keep(run, result => filters.All(filter => filter(result))))];
        if (narrowed.All(run => run.Cases.Count == 0))
        {
            throw new InputException("No case matches all of these options together. Leave one out.");
        }

        return narrowed;
    }

    private static bool Same(string typed, string name) => typed.Equals(name, StringComparison.OrdinalIgnoreCase);

    private static Func<CaseResult, bool> IsCipher(string text, CaseResult[] cases)
    {
        // A plug-in's cipher is known only from the results.
        bool IsNamed(CaseResult result) =>
            Same(text, result.Cipher) || Same(text, result.Title) || Same(text, $"{result.Cipher}-{result.KeyBits}");
        if (cases.Any(IsNamed))
        {
            return IsNamed;
        }

        CipherChoice choice = CipherChoice.Parse(text, CipherCatalog.BuiltIn);
        return result => result.Cipher == choice.Algorithm.Name && (!choice.HasTypedBits || result.KeyBits == choice.KeyBits);
    }

    private static RunResults Keep(RunResults run, Func<CaseResult, bool> isWanted)
    {
        CaseResult[] kept = [.. run.Cases.Where(isWanted)];
        var contenders = kept.Select(result => (result.Title, result.Provider)).ToHashSet();
        return run with
        {
            Cases = kept,
            KeySetup = [.. run.KeySetup.Where(result => contenders.Contains((result.Title, result.Provider)))],
        };
    }
}
