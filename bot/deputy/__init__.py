"""Shares a storm of alerts with a second process, since Python works on one core at a time.

That process is started only once this one is busy, and ends when it has nothing to do. It holds
nothing of its own: a turn that it does not finish is taken here.
"""

from __future__ import annotations

import logging
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot import dispatch
from bot.config import Secrets
from bot.deputy.messages import Briefing
from bot.deputy.process import Process
from bot.deputy.stagger import Stagger
from bot.turn import Services

BUSY_SHARE = 0.7
"""Of a core."""
BUSY_SECONDS = 2.0
AFTER_A_FAULT_SECONDS = 60.0
log = logging.getLogger(__name__)


class Deputy:
    def __init__(self, services: Services, secrets: Secrets, may_start: bool) -> None:
        self._services, self._secrets, self._may_start = services, secrets, may_start
        self._is_stopping = False
        self._stagger = Stagger()
        self._process: Process | None = None
        self._in_hand: Counter[Process | None] = Counter()
        """None stands for this process."""
        self._since = (time.monotonic(), time.process_time())
        self._not_before = 0.0
        self._choosing = threading.Lock()

    def share_turn(self, id: str, number: int) -> bool:
        """Has it taken by the process with less in hand. False if it is left for the sweep."""
        with self._choice() as process:
            if process and (was_taken := process.take_turn(id, number)) is not None:
                return was_taken
            with self._stagger.turn():
                return not self._is_stopping and dispatch.take_turn(self._services, id, number)

    def stop(self) -> None:
        with self._choosing:
            self._may_start, self._is_stopping = False, True
            if self._process:
                self._process.stop()

    @contextmanager
    def _choice(self) -> Iterator[Process | None]:
        with self._choosing:
            self._start_if_needed()
            chosen = self._process
            if not (chosen and chosen.is_ready and self._in_hand[chosen] < self._in_hand[None]):
                chosen = None
            self._in_hand[chosen] += 1
        try:
            yield chosen
        finally:
            with self._choosing:
                self._in_hand -= Counter([chosen])

    def _start_if_needed(self) -> None:
        if self._process and self._process.has_ended:
            if self._process.has_failed:
                self._not_before = time.monotonic() + AFTER_A_FAULT_SECONDS
            self._process = None
        is_allowed = self._may_start and time.monotonic() >= self._not_before
        if self._is_busy() and is_allowed and not self._process:
            try:
                self._process = Process(self._brief, self._services.store)
            except (OSError, RuntimeError) as error:
                log.warning("Cannot start a second process, so this one works alone: %s", error)
                self._not_before = time.monotonic() + AFTER_A_FAULT_SECONDS

    def _brief(self) -> Briefing:
        services, triage = self._services, self._services.triage
        platforms = {name: each.settings_in_use() for name, each in triage.platforms.items()}
        return Briefing(
            services.config.model_copy(update={"platforms": platforms}),
            self._secrets,
            triage.knowledge.rules,
            services.replica_id,
            services.workspace.identity,
        )

    def _is_busy(self) -> bool:
        """Whether alerts have overlapped for a while, and took most of a core."""
        at, used = time.monotonic(), time.process_time()
        seconds, work = at - self._since[0], used - self._since[1]
        if self._in_hand and seconds < BUSY_SECONDS:
            return False
        self._since = (at, used)
        return bool(self._in_hand) and work > seconds * BUSY_SHARE
