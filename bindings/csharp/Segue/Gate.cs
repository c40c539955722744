using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Segue;

/// <summary>Lets one call at a time into an object, and holds what its callbacks throw until a call can throw it.</summary>
internal sealed class Gate
{
    private bool _isEntered;
    private Exception? _deferred;

    internal void Enter()
    {
        Monitor.Enter(this);
        if (_isEntered)
        {
            Monitor.Exit(this);
            throw new InvalidOperationException("A callback cannot call the object that is calling it.");
        }
        _isEntered = true;
    }

    internal void Leave()
    {
        _isEntered = false;
        Monitor.Exit(this);
    }

    internal void Defer(Exception exception) => Interlocked.CompareExchange(ref _deferred, exception, null);

    internal void ThrowDeferred()
    {
        if (_deferred != null && Interlocked.Exchange(ref _deferred, null) is { } exception)
        {
            ExceptionDispatchInfo.Throw(exception);
        }
    }
}
