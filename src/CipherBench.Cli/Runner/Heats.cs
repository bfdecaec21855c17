using CipherBench.Cli.Model.Cases;
using CipherBench.Cli.Model.Values;

namespace CipherBench.Cli.Runner;

/// <summary>Splits a plan into heats: sets of cases whose workers and files fit the machine all at once.</summary>
/// <param name="memoryBytes">The memory that the live workers may take.</param>
/// <param name="scratchBytes">The room that their ciphertexts may take.</param>
internal sealed class Heats(double memoryBytes, double scratchBytes)
{
    private const int MostCases = 600;
    private const int MostWorkers = 64;
    private const long BytesOfAWorker = 80 * ByteSize.MB;

    /// <summary>Keeps an input's cases together wherever they fit, since those are the ones that get compared.</summary>
    public List<List<BenchmarkCase>> Split(IEnumerable<BenchmarkCase> cases)
    {
        List<List<BenchmarkCase>> heats = [];
        foreach (BenchmarkCase[] input in cases.GroupBy(planned => planned.Input, (_, rivals) => rivals.ToArray()))
        {
            IEnumerable<BenchmarkCase[]> units =
                Fits(input)
                    ? [input]
                    : input.GroupBy(planned => Prover.KeyOf(planned with { IsBaseline = false }), (_, alike) => alike.ToArray());
            foreach (BenchmarkCase[] unit in units)
            {
                if (heats.Count == 0 || !Fits([.. heats[^1], .. unit]))
                {
                    heats.Add([]);
                }

                heats[^1].AddRange(unit);
            }
        }

        return heats;
    }

    // A case in memory keeps its buffers. The others need theirs one at a time, and leave them in the pool or as garbage.
    private static double BytesOf(IEnumerable<BenchmarkCase> worker) =>
        BytesOfAWorker
        + worker.Where(planned => planned.Io == IoStyle.Memory).Sum(PlanChecks.BytesHeldBy)
        + worker.Max(planned => planned.Io == IoStyle.Memory ? 0 : PlanChecks.BytesHeldBy(planned));

    private bool Fits(BenchmarkCase[] cases)
    {
        ILookup<WorkerSetting, BenchmarkCase> workers = cases.ToLookup(WorkerSetting.Of);
        return cases.Length <= MostCases
            && workers.Count <= MostWorkers
            && workers.Sum(BytesOf) <= memoryBytes
            && cases.Sum(planned => (double)PlanChecks.CiphertextBound(planned)) <= scratchBytes;
    }
}
