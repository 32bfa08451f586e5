"""The process that plays the fights: an order on standard input, a tally on each line of output.

It ends at its next line once nobody reads, so it cannot outlive even a server that was killed.
"""

import json
import os
import pickle
import signal
import sys
import time

NICENESS = 10
REPORT_SECONDS = 0.2


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # Ctrl+C reaches the server's children too, and deserves no traceback from them.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Imported only now, so that loading the rules is also done at low priority.
    from combat.rules.simulation import simulate

    try:
        tactic, state, runs, seed = pickle.load(sys.stdin.buffer)  # noqa: S301 - our parent's
    except (EOFError, pickle.UnpicklingError):
        return
    due = time.monotonic() + REPORT_SECONDS
    for tally in simulate(tactic, state, runs, seed):
        if tally.runs == runs or time.monotonic() >= due:
            sys.stdout.write(f"{json.dumps(vars(tally))}\n")
            sys.stdout.flush()
            due = time.monotonic() + REPORT_SECONDS


if __name__ == "__main__":
    main()
