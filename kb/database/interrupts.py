"""Lets Ctrl-C stop a query."""

import signal
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# SQLite runs this many instructions in about a millisecond.
_STEPS_BETWEEN_SIGNAL_CHECKS = 100_000


@contextmanager
def interruptible(connection: sqlite3.Connection) -> Iterator[None]:
    """Raise KeyboardInterrupt for a Ctrl-C that comes while SQLite is running.

    Python sees a signal only when SQLite calls back into it, and `sqlite3` reports whatever a
    callback raises as an error of its own. So the signal is noted as it arrives.
    """
    pressed = False

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # an outer block, or the calling program, has the signal
        return
    connection.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNAL_CHECKS)
    try:
        signal.signal(signal.SIGINT, note)
        yield
    except Exception:
        if pressed:
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        connection.set_progress_handler(None, 0)
