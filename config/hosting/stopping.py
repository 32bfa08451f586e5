"""Makes a closed terminal a clean stop, as Ctrl+C and SIGTERM are."""

import signal
import sys
import threading

# Read before uvicorn's supervisor takes the signal for itself, to restart its workers.
_NOHUP = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN


def stop_at_hangup() -> None:
    """Under `nohup`, the signal stays ignored."""
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGHUP, signal.SIG_IGN if _NOHUP else as_sigterm)


def as_sigterm(*_: object) -> None:
    signal.raise_signal(signal.SIGTERM)
