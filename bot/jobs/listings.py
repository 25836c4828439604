"""Shares one list of each platform's jobs among everyone who opens the Home tab."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.db.columns import now
from bot.jobs.ask_platforms import PATIENCE_SECONDS, Replies, replies_of, start_asking
from bot.model import Job
from bot.platforms.protocol import Platform
from knowledge.model import State

FRESH_FOR = timedelta(seconds=30)
STATES = (State.RUNNING, State.PENDING, State.FAILED)


@dataclass
class _Listing:
    jobs: Future[list[Job]]
    answered_at: datetime | None = None

    def note_the_time(self, _jobs: object) -> None:
        self.answered_at = now()

    @property
    def is_stale(self) -> bool:
        return self.answered_at is not None and now() - self.answered_at > FRESH_FOR


class Listings:
    """A platform is never asked twice at once, nor again while its answer or error is fresh."""

    def __init__(self) -> None:
        self._latest: dict[str, _Listing] = {}
        self._lock = threading.Lock()

    def of(self, platforms: Iterable[Platform]) -> Replies[Job]:
        """Returns the running, waiting and failed jobs. A late answer serves the next caller."""
        with self._lock:
            futures = {platform.name: self._listing(platform).jobs for platform in platforms}
        wait(futures.values(), PATIENCE_SECONDS["list"])
        return replies_of(futures)

    def _listing(self, platform: Platform) -> _Listing:
        listing = self._latest.get(platform.name)
        if listing is None or listing.is_stale:
            listing = _Listing(start_asking(platform, lambda: platform.jobs(STATES)))
            listing.jobs.add_done_callback(listing.note_the_time)
            self._latest[platform.name] = listing
        return listing
