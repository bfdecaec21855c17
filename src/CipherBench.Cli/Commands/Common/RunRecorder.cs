using System.Diagnostics;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Documents.Rendering;
using CipherBench.Cli.Model.Results;
using CipherBench.Cli.Platform;
using CipherBench.Cli.Runner.Recording;

namespace CipherBench.Cli.Commands.Common;

/// <summary>Keeps a run's results on disk as they come, and reports on them however the run ends.</summary>
internal sealed class RunRecorder : IDisposable
{
    /// <summary>Between two saves, the run measures for this many times as long as the last save took.</summary>
    private const int WorkPerSave = 20;

    private readonly OutputFolder _folder;
    private readonly Journal? _journal;
    private RunResults _envelope;
    private long? _nextSave;

    /// <summary>Starts or resumes a run. Only one that has a journal can be resumed later.</summary>
    public RunRecorder(OutputFolder folder, JournalHead head, JournalEntry[]? journal)
    {
        (_folder, _envelope, Measurements) = (folder, head.Envelope, new Measurements(head.Run, head.Envelope.Machine));
        Array.ForEach(journal ?? [], Measurements.Add);
        _journal = journal is null ? null : new Journal(folder.Path, head, journal);
        Measurements.Added += entry =>
        {
            _journal?.Append(entry);
            if (entry.Round is not null && !(Stopwatch.GetTimestamp() < _nextSave))
            {
                Save(_envelope);
            }
        };
    }

    public Measurements Measurements { get; }

    public RunResults Results => Measurements.ResultsIn(_envelope);

    public static ExitCode ExitCodeOf(RunResults results) =>
        results.Cases.Concat<TimedResult>(results.KeySetup).Any(result => result.Status == CaseStatus.Failed)
            ? ExitCode.CheckFailed
            : ExitCode.Done;

    /// <summary>Writes results.json, with the cases so far in this envelope.</summary>
    public void Save(RunResults envelope)
    {
        // With --force, an earlier run's reports must not stand beside these results, even if this run is killed.
        if (_nextSave is null)
        {
            RunFiles.RemoveEarlier(_folder.Path);
        }

        long start = Stopwatch.GetTimestamp();
        _envelope = envelope;
        SavedResults.Save(_folder.PathOf(SavedResults.FileName), Results);
        _nextSave = start + (WorkPerSave * (Stopwatch.GetTimestamp() - start));
    }

    /// <summary>Does the work, then publishes its results. An interrupted run publishes what it has, and throws.</summary>
    public RunResults Run(Action<ReportProgress> work, Action<RunResults> publish, CancellationToken cancellation)
    {
        try
        {
            Save(ProgressDisplay.Show(progress =>
            {
                work(progress);
                return _envelope with { Complete = true };
            }));
        }
        catch (OperationCanceledException) when (cancellation.IsCancellationRequested && Results.Cases.Count > 0)
        {
            Save(_envelope);
            Publish(publish);
            SayHowToResume();
            throw;
        }
        catch (Exception) when (_nextSave is not null)
        {
            Terminal.Notice($"The finished rounds are in '{_folder.Path}', and 'cipherbench report' reads them.");
            SayHowToResume();
            throw;
        }

        _journal?.Delete();
        return Publish(publish);
    }

    public void Dispose() => _journal?.Dispose();

    private RunResults Publish(Action<RunResults> publish)
    {
        RunResults results = Results;
        try
        {
            publish(results);
        }
        catch (InputException)
        {
            Terminal.Notice(
                $"The results are saved. To write the reports later: cipherbench report {CommandText.Quote(_folder.Path)} -o DIR");
            throw;
        }

        Terminal.Notice($"\nThe report is {_folder.PathOf(ReportWriter.HtmlName)}");
        return results;
    }

    private void SayHowToResume()
    {
        if (_journal is not null)
        {
            Terminal.Notice($"To finish the run: cipherbench sweep --resume {CommandText.Quote(_folder.Path)}");
        }
    }
}
