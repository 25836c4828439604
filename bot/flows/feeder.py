"""Decides when a try goes into its queue, and with which others."""

from __future__ import annotations

import heapq
import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from bot import chores, dispatch
from bot.events import FromPerson
from bot.store.columns import now

FROM_PEOPLE = {event.kind for event in get_args(FromPerson)}
BETWEEN_WAKES_SECONDS = 0.1  # a poll costs as much as a diagnosis
FREED_AFTER_SECONDS = 0.02  # DBOS counts a worker as free a moment after its work has ended
# A workflow costs about as much as the diagnosis in it, so alerts that come thick share one.
GATHER_SECONDS = 0.3
STORM_GATHER_SECONDS = 0.8
MOST_GATHERED = 10


@dataclass(frozen=True)
class Try:
    id: str
    number: int
    kind: str
    platform: str | None
    due_at: datetime

    @property
    def name(self) -> str:
        return f"{self.id}:{self.number}"

    @property
    def queue(self) -> str:
        if self.id.startswith(chores.PREFIX):
            return "chores"
        if self.kind in FROM_PEOPLE:
            return "people"
        return "actions" if self.kind in dispatch.ACTION_STEPS else "alerts"


class Feeder:
    """Enqueues in a thread of its own, since DBOS blocks for as long as its database is away."""

    def __init__(self, enqueue: Callable[[list[Try]], None], wake: Callable[[str], None]) -> None:
        self._enqueue, self._wake = enqueue, wake
        self._tries: OrderedDict[str, Try] = OrderedDict()
        self._held: list[tuple[float, int, Try]] = []
        """A heap of those that are not due yet. If they are lost, the sweep finds them."""
        self._is_held: set[Try] = set()
        self._gathered: dict[str | None, dict[str, Try]] = {}
        """For each platform that had an alert a moment ago, those that have come since."""
        self._gather_until: dict[str | None, float] = {}
        self._wake_at: dict[str, float] = {}
        self._woken_at: defaultdict[str, float] = defaultdict(float)
        self._changed = threading.Condition()
        self._is_stopping = False
        self._thread = threading.Thread(target=self._run, name="feeder", daemon=True)
        self._thread.start()

    def add(self, tries: Iterable[Try]) -> None:
        with self._changed:
            for each in tries:
                if (wait := (each.due_at - now()).total_seconds()) <= 0:
                    self._line_up(each)
                elif each not in self._is_held:
                    self._is_held.add(each)
                    heapq.heappush(self._held, (time.monotonic() + wait, id(each), each))
            self._changed.notify()

    def refill(self, queue_name: str) -> None:
        """DBOS would leave a worker that has finished idle until its next poll."""
        self._wake_in(FREED_AFTER_SECONDS, queue_name)

    def stop(self) -> None:
        with self._changed:
            self._is_stopping = True
            self._changed.notify()
        self._thread.join(2)

    def _line_up(self, each: Try) -> None:
        self._tries[each.name] = each
        if each.queue == "people":
            self._tries.move_to_end(each.name, last=False)

    def _wake_in(self, seconds: float, name: str) -> None:
        with self._changed:
            at = max(time.monotonic() + seconds, self._woken_at[name] + BETWEEN_WAKES_SECONDS)
            self._wake_at[name] = min(at, self._wake_at.get(name, at))
            self._changed.notify()

    def _run(self) -> None:
        while not self._is_stopping:
            each = self._next()
            alone = [[each]] if each and not self._gathers(each) else []
            for tries in (*alone, *self._batches()):
                self._enqueue(tries)
                self._wake_in(0, tries[0].queue)
            self._wake_those_due()

    def _gathers(self, each: Try) -> bool:
        """The first after a pause goes at once."""
        if each.queue != "alerts":
            return False
        if each.platform in self._gathered:
            self._gathered[each.platform][each.name] = each
            return True
        self._gathered[each.platform] = {}
        self._gather_until[each.platform] = time.monotonic() + GATHER_SECONDS
        return False

    def _batches(self) -> Iterator[list[Try]]:
        for platform, tries in list(self._gathered.items()):
            if len(tries) < MOST_GATHERED and time.monotonic() < self._gather_until[platform]:
                continue
            if tries:
                self._gathered[platform] = {}
                wait = STORM_GATHER_SECONDS if len(tries) > 3 else GATHER_SECONDS
                self._gather_until[platform] = time.monotonic() + wait
                yield list(tries.values())
            else:
                del self._gathered[platform], self._gather_until[platform]

    def _next(self) -> Try | None:
        with self._changed:
            if not self._tries and not self._is_stopping:
                times = (*self._wake_at.values(), *self._gather_until.values())
                times += tuple(at for at, _, _ in self._held[:1])
                self._changed.wait(min((at - time.monotonic() for at in times), default=None))
            while self._held and self._held[0][0] <= time.monotonic():
                self._is_held.remove(each := heapq.heappop(self._held)[2])
                self._line_up(each)
            return self._tries.popitem(last=False)[1] if self._tries else None

    def _wake_those_due(self) -> None:
        with self._changed:
            for name, at in list(self._wake_at.items()):
                if at <= time.monotonic():
                    del self._wake_at[name]
                    self._woken_at[name] = time.monotonic()
                    self._wake(name)
