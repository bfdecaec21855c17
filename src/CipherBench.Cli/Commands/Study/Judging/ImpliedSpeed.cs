using CipherBench.Cli.Commands.Study.Model;
using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Commands.Study.Judging;

/// <summary>Works out how slow a paper's cipher must have been for a claim that nothing here brings back.</summary>
internal static class ImpliedSpeed
{
    /// <summary>On less than this, a time is mostly the key's set-up.</summary>
    private const long LeastBytes = 100 * ByteSize.KB;

    /// <summary>Gives null unless the comparison is of times, and a table has one for the side that ran too fast here.</summary>
    public static Implication? Of(Pairing pairing, ComparisonResult refuted, StudyDefinition study, Evidence evidence)
    {
        if (refuted is not { Measure: Measure.Time, Ratio: { } ratio }
            || (ratio.Value <= refuted.Least ? pairing.Of : pairing.To) is not [var tooFast, ..])
        {
            return null;
        }

        var published = PublishedTimes(study)
            .Where(time => (time.Case.Cipher, time.Case.Direction) == (tooFast.Cipher, tooFast.Direction)
                && (tooFast.Input.Content ?? time.Case.Input.Content) == time.Case.Input.Content)
            .OrderByDescending(time => time.Case.Input.Bytes)
            .FirstOrDefault();
        CaseResult? slowest = evidence.Results
            .Where(result => result is { MegabytesPerSecond: not null, PlaintextBytes: >= LeastBytes }
                && (result.Algorithm, result.Direction) == (tooFast.Cipher.Algorithm.BaseCipher.Name, tooFast.Direction)
                && result.Conditions.Get(Condition.Start) == StartMode.Warm)
            .MinBy(result => result.MegabytesPerSecond);
        return published.Case is not { Input: var input } || slowest is null
            ? null
            : new Implication(
                $"{tooFast.Cipher.Title}, {Names.Of(tooFast.Direction)} {input.Name}",
                input.Bytes * 1e9 / ByteSize.MB / published.Ns,
                $"{slowest.Title} from {slowest.Provider}, {slowest.Describe()}",
                slowest.MegabytesPerSecond!.Value);
    }

    /// <summary>Lists the paper's times for single cases, at all its sizes. A time of zero gives no speed.</summary>
    private static IEnumerable<(BenchmarkCase Case, double Ns)> PublishedTimes(StudyDefinition study)
    {
        var whole = new StudyScope(study, Coverage.Full, []);
        return from table in study.Tables
               where table.Measure == Measure.Time
               from row in table.Rows
               from cell in table.Columns.Zip(row.Published, (column, figure) => (Column: column, Ns: figure * table.Unit.Size))
               where cell.Ns is >= 1 and < double.PositiveInfinity
               let cases = whole.CasesOf(table, row, cell.Column).ToArray()
               where cases.Length == 1
               select (cases[0], cell.Ns.GetValueOrDefault());
    }
}
