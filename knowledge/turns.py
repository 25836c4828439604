"""Lets the threads that diagnose take turns, which is faster than running side by side.

RE2 gives up Python's global lock for each short match. With several threads at work, handing that
lock from core to core costs half as much again as the work itself.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_TURN = threading.RLock()
_LONGEST_WAIT_SECONDS = 1


@contextmanager
def in_turn() -> Iterator[None]:
    """A thread does not wait long, so a job of many logs holds up no other."""
    has_turn = _TURN.acquire(timeout=_LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            _TURN.release()
