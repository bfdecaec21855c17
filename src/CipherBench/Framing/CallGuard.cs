namespace CipherBench.Framing;

/// <summary>Lets a stream run one call at a time, and holds back the release of what that call uses until it has ended.</summary>
/// <remarks>
/// A timeout disposes of a stream while a call is still waiting for I/O. Releasing at once would leave that call with wiped
/// keys, and with buffers and an engine that belong to someone else.
/// </remarks>
internal sealed class CallGuard(Type owner, Action release)
{
    private readonly Lock _gate = new();
    private bool _isRunning;
    private volatile bool _isClosed;

    public bool IsClosed => _isClosed;

    /// <summary>Starts a call, which lasts until the result is disposed.</summary>
    public Call Enter()
    {
        lock (_gate)
        {
            ThrowIfClosed();
            if (_isRunning)
            {
                throw new InvalidOperationException("Another call on this stream is still running. Await each call first.");
            }

            _isRunning = true;
            return new Call(this);
        }
    }

    /// <summary>Ends a call that has outlived its stream. Check after each wait, as the caller has moved on by then.</summary>
    public void ThrowIfClosed() => ObjectDisposedException.ThrowIf(_isClosed, owner);

    /// <summary>Refuses further calls, and releases now or when the running call ends.</summary>
    /// <returns>Whether this closed a stream with no call running.</returns>
    public bool Close()
    {
        bool releasesNow;
        lock (_gate)
        {
            releasesNow = !_isClosed && !_isRunning;
            _isClosed = true;
        }

        if (releasesNow)
        {
            release();
        }

        return releasesNow;
    }

    private void Exit()
    {
        bool releasesNow;
        lock (_gate)
        {
            releasesNow = _isClosed;
            _isRunning = false;
        }

        if (releasesNow)
        {
            release();
        }
    }

    public readonly struct Call(CallGuard guard) : IDisposable
    {
        public void Dispose() => guard.Exit();
    }
}
