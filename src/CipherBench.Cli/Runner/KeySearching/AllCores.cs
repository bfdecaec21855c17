using System.Runtime.ExceptionServices;

namespace CipherBench.Cli.Runner.KeySearching;

/// <summary>Spreads work over the processors, and fails with the work's own exception.</summary>
internal static class AllCores
{
    public static int Count => Environment.ProcessorCount;

    /// <summary>Hands the indexes out one at a time and in order, so that a slow one holds up no other.</summary>
    public static void For(int count, Action<int> work, CancellationToken cancellation, int mostThreads = int.MaxValue)
    {
        int threads = Math.Min(Count, mostThreads);
        int next = -1;
        try
        {
            Parallel.For(0, threads, (_, loop) =>
            {
                for (int index; !loop.ShouldExitCurrentIteration && (index = Interlocked.Increment(ref next)) < count;)
                {
                    cancellation.ThrowIfCancellationRequested();
                    work(index);
                }
            });
        }
        catch (AggregateException failure)
        {
            ExceptionDispatchInfo.Throw(failure.InnerExceptions[0]);
        }
    }
}
