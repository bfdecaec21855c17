using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Model.Statistics;

namespace CipherBench.Cli.Runner.Recording;

/// <summary>What is known of a case apart from its rounds: that it ended without a figure, or what its proof found.</summary>
internal sealed record CaseNote(string Case, CaseStatus Status, string? Reason, long? CiphertextBytes, long? PeakBytes);

/// <summary>One thing that a run found: a line of its journal.</summary>
internal sealed record LedgerEntry(CaseNote? Note, RoundRecord? Round);

/// <summary>All that a run has found so far. It only grows, so a journal of its entries can rebuild it.</summary>
/// <param name="run">A random name for the run.</param>
/// <param name="machine">This machine.</param>
internal sealed class Ledger(string run, MachineInfo machine)
{
    private readonly Lock _lock = new();
    private readonly OrderedDictionary<string, BenchmarkCase> _cases = [];
    private readonly Dictionary<string, CaseNote> _notes = [];
    private readonly List<RoundRecord> _rounds = [];

    /// <summary>For each case, the rounds that it took part in or sat out, counted from 1.</summary>
    private readonly Dictionary<string, List<int>> _roundNumbers = [];

    public event Action<LedgerEntry>? Added;

    /// <summary>Gives cases their places in the results.</summary>
    public void Register(IEnumerable<BenchmarkCase> cases) =>
        cases.ToList().ForEach(planned => _cases.TryAdd(planned.Id, planned));

    public void Note(BenchmarkCase planned, CaseStatus status, string reason) =>
        Add(new LedgerEntry(new CaseNote(planned.Id, status, reason, null, null), null));

    public void NoteProof(BenchmarkCase planned, long ciphertextBytes, long? peakBytes) =>
        Add(new LedgerEntry(new CaseNote(planned.Id, CaseStatus.Ok, null, ciphertextBytes, peakBytes), null));

    public void Add(RoundRecord round) => Add(new LedgerEntry(null, round));

    public void Add(LedgerEntry entry)
    {
        lock (_lock)
        {
            if (entry.Note is { } note)
            {
                _notes[note.Case] = note;
            }

            if (entry.Round is { } round)
            {
                _rounds.Add(round);
                foreach (string id in round.Readings.Keys.Concat(round.SatOut))
                {
                    _roundNumbers[id] = [.. _roundNumbers.GetValueOrDefault(id, []), _rounds.Count];
                }
            }

            Added?.Invoke(entry);
        }
    }

    /// <summary>Tells whether a case has neither failed nor been skipped.</summary>
    public bool IsOpen(BenchmarkCase planned)
    {
        lock (_lock)
        {
            return _notes.GetValueOrDefault(planned.Id) is null or { Status: CaseStatus.Ok };
        }
    }

    public int RoundsOf(BenchmarkCase planned) => RoundsWith(planned.Id).Count();

    /// <summary>Counts the rounds that all the open ones of these cases have been through together.</summary>
    public int RoundsSharedBy(IEnumerable<BenchmarkCase> cases) => cases.Where(IsOpen)
        .Select(planned => _roundNumbers.GetValueOrDefault(planned.Id, []).AsEnumerable())
        .DefaultIfEmpty([])
        .Aggregate((shared, next) => [.. shared.Intersect(next)])
        .Count();

    /// <summary>Gives the time of an operation in the case's last round, if it has had one.</summary>
    public double? SecondsOf(BenchmarkCase planned) => RoundsWith(planned.Id).LastOrDefault().Record is { } last
        ? Samples.Typical(last.Readings[planned.Id].SamplesNs) / 1e9
        : null;

    /// <summary>Gives a run with the results so far, in the order of the plans.</summary>
    /// <param name="envelope">The rest of the run.</param>
    /// <param name="baseline">Whether to give the cases of a plug-in's older build in place of the others.</param>
    public RunResults ResultsIn(RunResults envelope, bool baseline = false)
    {
        (BenchmarkCase Planned, CaseResult Result)[] known =
        [
            .. from planned in _cases.Values
               where planned.IsBaseline == baseline
               let result = ResultOf(planned)
               where result is not null
               select (planned, result),
        ];

        // Beside another mode, CBC no longer goes without saying.
        if (known.Any(one => one.Result.Cipher != one.Result.Algorithm))
        {
            known = Array.ConvertAll(known, one => one.Result is { Mode: { } mode } result && result.Cipher == result.Algorithm
                ? (one.Planned, result with { Title = $"{result.Title}-{mode.ToUpperInvariant()}" })
                : one);
        }

        // One byte proves little, so a cipher that failed on every real input gets no figure for its set-up either.
        HashSet<BenchmarkCase> sound =
        [
            .. known.Where(one => !one.Planned.SetsKey && one.Result.Status != CaseStatus.Failed)
                .Select(one => one.Planned.ToKeySetup()),
        ];
        return envelope with
        {
            Cases = [.. known.Where(one => !one.Planned.SetsKey).Select(one => one.Result)],
            KeySetup = [.. known.Where(one => sound.Contains(one.Planned)).Select(one => KeySetupResult.From(one.Result))],
        };
    }

    private IEnumerable<(int Number, RoundRecord Record)> RoundsWith(string id) =>
        from number in _roundNumbers.GetValueOrDefault(id, [])
        where _rounds[number - 1].Readings.ContainsKey(id)
        select (number, _rounds[number - 1]);

    private CaseResult? ResultOf(BenchmarkCase planned) => _notes.GetValueOrDefault(planned.Id) switch
    {
        null => null,
        { Status: not CaseStatus.Ok } ending => ResultBuilder.Start(planned, ending.Status, ending.Reason),
        var proof => RoundsWith(planned.Id).ToArray() is { Length: > 0 } rounds
            ? ResultBuilder.Build(planned, proof, rounds, run, machine)
            : null,
    };
}
