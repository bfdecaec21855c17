using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using CipherBench.Cli.Worker.Meters;
using CipherBench.Cli.Worker.Workloads;

namespace CipherBench.Cli.Worker;

/// <summary>Runs a long streamed operation on a thread of its own, where it can wait between chunks for its next turn.</summary>
[SuppressMessage("Design", "CA1001", Justification = "It lives as long as its process.")]
internal sealed class PausingOperation
{
    private readonly SemaphoreSlim _go = new(0);
    private readonly SemaphoreSlim _stopped = new(0);
    private readonly SliceMeter _meter;
    private double _sliceNs;
    private int _processor;
    private bool _isAbandoned;
    private Slice? _slice;
    private Exception? _failure;

    public PausingOperation(StreamWorkload workload, Action runOnce, SliceMeter meter)
    {
        _meter = meter;
        workload.BetweenChunks = PauseIfDue;
        new Thread(() => Serve(runOnce)) { IsBackground = true }.Start();
    }

    /// <summary>Runs for about this long, or to the operation's end. After its end, it starts another.</summary>
    public Slice Continue(double ns, int processor = 0)
    {
        _processor = processor;
        Resume(ns);
        if (_failure is not null)
        {
            ExceptionDispatchInfo.Throw(_failure);
        }

        return _slice!;
    }

    /// <summary>Drops the operation under way.</summary>
    public void Abandon()
    {
        if (_slice is { Operations: 0 })
        {
            _isAbandoned = true;
            Resume(0);
            (_isAbandoned, _failure, _slice) = (false, null, null);
        }
    }

    private void Resume(double ns)
    {
        _sliceNs = ns;
        _go.Release();
        _stopped.Wait();
    }

    private void Serve(Action runOnce)
    {
        while (true)
        {
            _go.Wait();
            try
            {
                StartSlice();
                runOnce();
                _slice = _meter.Stop(operations: 1);
            }
            catch (Exception failure)
            {
                _failure = failure;
            }

            _stopped.Release();
        }
    }

    private void StartSlice()
    {
        Processors.MoveTo(_processor);
        _meter.Start();
    }

    private void PauseIfDue()
    {
        if (!_isAbandoned && _meter.ElapsedNs >= _sliceNs)
        {
            _slice = _meter.Stop(operations: 0);
            _stopped.Release();
            _go.Wait();
            StartSlice();
        }

        if (_isAbandoned)
        {
            throw new OperationCanceledException();
        }
    }
}
