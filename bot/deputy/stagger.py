"""Keeps a storm's workers from all running at once, which costs Python half as much again."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LOOK_SECONDS = 0.03
MOST_LOOKS = 15  # so that one huge log holds up no other
IDLE_SHARE = 0.3


class Stagger:
    """The next one starts when the last is done, or when the process has time to spare."""

    def __init__(self) -> None:
        self._line = threading.Lock()
        self._last_is_done = threading.Event()
        self._last_is_done.set()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._line:
            self._wait()
            self._last_is_done = is_done = threading.Event()
        try:
            yield
        finally:
            is_done.set()

    def _wait(self) -> None:
        for _ in range(MOST_LOOKS):
            used = time.process_time()
            if self._last_is_done.wait(LOOK_SECONDS):
                return
            if time.process_time() - used < LOOK_SECONDS * IDLE_SHARE:
                return
