"""Marks jobs as private when their scheduler hides people's jobs from each other."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.errors import PlatformError
from bot.model import Job

CACHE_SECONDS = 600
RETRY_SECONDS = 30

log = logging.getLogger(__name__)


class Privacy:
    """Remembers the scheduler's last answer. `at_first` applies until it has answered once."""

    def __init__(self, name: str, hides_jobs: Callable[[], bool], at_first: bool = True) -> None:
        self._name, self._hides_jobs = name, hides_jobs
        self._is_private, self._until = at_first, float("-inf")

    def marked(self, jobs: Iterable[Job]) -> list[Job]:
        found = list(jobs)
        if found and self._applies():
            return [replace(job, is_private=True) for job in found]
        return found

    def _applies(self) -> bool:
        if time.monotonic() >= self._until:
            try:
                self._is_private, seconds = self._hides_jobs(), CACHE_SECONDS
            except PlatformError:
                log.warning("%s did not say whether it hides jobs from other users.", self._name)
                seconds = RETRY_SECONDS
            self._until = time.monotonic() + seconds
        return self._is_private
