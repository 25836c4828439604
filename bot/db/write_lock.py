"""The order in which one process's threads get to write."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import DatabaseDown


class WriteLock:
    """Threads get it in order, the urgent first. Python's lock and SQLite's can starve a thread."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._guard = threading.Lock()
        self._is_taken = False
        self._urgent: deque[threading.Event] = deque()
        self._others: deque[threading.Event] = deque()

    @contextmanager
    def held(self, is_urgent: bool) -> Iterator[None]:
        self._wait(self._urgent if is_urgent else self._others)
        try:
            yield
        finally:
            with self._guard:
                if waiting := self._urgent or self._others:
                    waiting.popleft().set()
                else:
                    self._is_taken = False

    def _wait(self, waiting: deque[threading.Event]) -> None:
        with self._guard:
            if not self._is_taken:
                self._is_taken = True
                return
            waiting.append(called := threading.Event())
        called.wait(self._patience)
        with self._guard:
            if not called.is_set():
                waiting.remove(called)
                raise DatabaseDown(f"it took no write for {self._patience:g} s")
