"""Asks an optional source, so that a slow one costs one short wait and not one for each job."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from bot.db.columns import now
from bot.errors import PlatformError
from bot.metrics import PLATFORM_ERRORS

WAIT_SECONDS = 3.0
REST = timedelta(minutes=1)
"""A source that failed or was late is left alone for this long."""

T = TypeVar("T")
log = logging.getLogger(__name__)


class Question(Generic[T]):
    """It is asked at once. All who wait for its answer share one deadline."""

    def __init__(self, source: str, ask: Callable[[], T]) -> None:
        """`source` names it in the log and the metrics."""
        self._source = source
        self._first_miss = threading.Lock()
        self._answer: Future[T | None] = Future()
        self._deadline = time.monotonic() + WAIT_SECONDS
        self._ended_at: datetime | None = None
        threading.Thread(target=self._run, args=(ask,), daemon=True).start()

    def answer(self) -> T | None:
        """Returns None if the source failed, or has not answered by the deadline."""
        wait([self._answer], max(self._deadline - time.monotonic(), 0))
        answer = self._answer.result() if self._answer.done() else None
        if answer is None and self._first_miss.acquire(blocking=False):
            PLATFORM_ERRORS.labels(self._source).inc()
        return answer

    def is_older_than(self, age: timedelta) -> bool:
        """A question that is still open is never old, and one that failed ages more slowly."""
        if self._ended_at is None:
            return False
        return now() - self._ended_at > (REST if self._answer.result() is None else age)

    def _run(self, ask: Callable[[], T]) -> None:
        answer = None
        try:
            answer = ask()
        except PlatformError as error:
            log.warning("Could not read %s: %s", self._source, type(error).__name__)
        except Exception:
            log.exception("Could not make sense of %s", self._source)
        self._answer.set_result(answer)
        self._ended_at = now()
