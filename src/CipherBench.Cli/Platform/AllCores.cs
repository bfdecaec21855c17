using System.Runtime.ExceptionServices;

namespace CipherBench.Cli.Platform;

/// <summary>Spreads work over the processors, and fails with the work's own exception.</summary>
internal static class AllCores
{
    public static int Count => Environment.ProcessorCount;

    /// <summary>Hands the indexes out one at a time and in order, so that a slow one holds up no other.</summary>
    /// <param name="count">How many indexes there are.</param>
    /// <param name="work">What to do for each. It may block, so it gets threads of its own and not the pool's.</param>
    /// <param name="cancellation">Stops the work between two indexes.</param>
    /// <param name="threads">How many threads to use, if not one for each processor.</param>
    public static void For(int count, Action<int> work, CancellationToken cancellation, int? threads = null)
    {
        int next = -1;
        ExceptionDispatchInfo? failure = null;
        void Drain()
        {
            try
            {
                for (int index; Volatile.Read(ref failure) is null && (index = Interlocked.Increment(ref next)) < count;)
                {
                    cancellation.ThrowIfCancellationRequested();
                    work(index);
                }
            }
            catch (Exception cause)
            {
                Interlocked.CompareExchange(ref failure, ExceptionDispatchInfo.Capture(cause), null);
            }
        }

        int helpers = Math.Max(0, Math.Min(threads ?? Count, count) - 1);
        Task[] helping = [.. Enumerable.Range(0, helpers).Select(_ =>
            Task.Factory.StartNew(Drain, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default))];
        Drain();
        Task.WaitAll(helping, CancellationToken.None);
        failure?.Throw();
    }
}
