"""Stores what arrives, or refuses it quickly. What arrives together shares one commit."""

from __future__ import annotations

import asyncio
import logging
import queue
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.errors import DatabaseDown, NotAccepted
from bot.events import Event, FromPerson
from bot.store import Store
from bot.store.tables.inbox import InboxItem, Receipt

MAX_WAITING_REPORTS = 10_000
MAX_UNREDACTED = 32 * 2**20
"""Characters that wait for redaction, from people and from webhooks each."""
LEAST_SIZE = 16 * 2**10
"""What even the smallest request counts as."""
MAX_A_MINUTE = 120
PERSON_SECONDS = 2.0  # Slack waits for three
SENDER_SECONDS = 5.0
MAX_BATCH = 50
CANNOT_STORE = "I cannot take that right now, because my database is not answering. Try again soon."
UNSURE = "My database is slow, so that may or may not be stored. If nothing follows, try again."
TOO_DEEP = "Too many reports are waiting to be diagnosed. Send this one again later."
TOO_MUCH = "More is arriving than I can read just now. Send this again in a minute."
TOO_FAST = "That is over {} commands and clicks in a minute, so I did nothing. Wait a minute."
WAITING = select(func.count()).where(InboxItem.kind == "report")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Arrival:
    events: Sequence[Event]
    key: str | None
    deadline: float
    stored: Future[None] = field(default_factory=Future)
    admitted: threading.Event = field(default_factory=threading.Event)


class _RedactionQueue:
    """Only the server's event loop calls it, so its count needs no lock."""

    def __init__(self, redacted: Callable[[Event], Event], name: str) -> None:
        self._redacted, self._pool = redacted, ThreadPoolExecutor(2, name)
        self._waiting = 0

    async def redacted(self, events: Sequence[Event]) -> list[Event]:
        texts = (text for event in events for text in vars(event).values() if isinstance(text, str))
        size = max(sum(map(len, texts)), LEAST_SIZE)
        if self._waiting + size > MAX_UNREDACTED:
            raise NotAccepted(TOO_MUCH)
        self._waiting += size
        try:
            return await asyncio.wrap_future(self._pool.submit(list, map(self._redacted, events)))
        finally:
            self._waiting -= size

    def stop(self) -> None:
        self._pool.shutdown(wait=False)


class Intake:
    def __init__(
        self,
        store: Store,
        redacted: Callable[[Event], Event],
        after_storing: Callable[[list[InboxItem]], None],
    ) -> None:
        self._store, self._after_storing = store, after_storing
        self._recent: defaultdict[str, deque[float]] = defaultdict(deque)
        self._arrivals: queue.SimpleQueue[Arrival | None] = queue.SimpleQueue()
        # Apart, so that a command never waits for the redaction of large logs.
        self._for_people = _RedactionQueue(redacted, "redact-command")
        self._for_senders = _RedactionQueue(redacted, "redact-report")
        threading.Thread(target=self._run, name="intake", daemon=True).start()

    def stop(self) -> None:
        self._arrivals.put(None)
        self._for_people.stop()
        self._for_senders.stop()

    async def accept(self, *events: Event, key: str | None = None) -> None:
        """Returns once all are stored, redacted. Otherwise it raises NotAccepted.

        A delivery with the `key` of an earlier one is taken for a repeat, and dropped.
        """
        users = [event.asker.user for event in events if isinstance(event, FromPerson)]
        for user in users:
            self._check_pace(user)
        redacted = await (self._for_people if users else self._for_senders).redacted(events)
        seconds = PERSON_SECONDS if users else SENDER_SECONDS
        arrival = Arrival(redacted, key, time.monotonic() + seconds)
        self._arrivals.put(arrival)
        # Past its deadline nothing is written. The rest of the wait is for a commit under way.
        stored = asyncio.wrap_future(arrival.stored)
        try:
            await asyncio.wait_for(stored, seconds + 0.5)
        except TimeoutError:
            log.warning("Refused what just arrived: the database took no write in %g s", seconds)
            raise NotAccepted(UNSURE if arrival.admitted.is_set() else CANNOT_STORE) from None

    def _check_pace(self, user: str) -> None:
        recent, at = self._recent[user], time.monotonic()
        while recent and recent[0] < at - 60:
            recent.popleft()
        if len(recent) >= MAX_A_MINUTE:
            raise NotAccepted(TOO_FAST.format(MAX_A_MINUTE))
        recent.append(at)

    def _run(self) -> None:
        while True:
            batch = [self._arrivals.get()]
            while len(batch) < MAX_BATCH and not self._arrivals.empty():
                batch.append(self._arrivals.get())
            wanted = [a for a in batch if a and a.stored.set_running_or_notify_cancel()]
            if wanted:
                self._store_or_refuse(wanted)
            if None in batch:
                return

    def _store_or_refuse(self, batch: list[Arrival]) -> None:
        refusals: Sequence[str | None] = [CANNOT_STORE] * len(batch)
        try:
            refusals = self._write(batch)
        except DatabaseDown as down:
            log.warning("Refused what just arrived, because of the database: %s", down)
        except Exception:
            if len(batch) > 1:  # one bad event must not take the others with it
                for arrival in batch:
                    self._store_or_refuse([arrival])
                return
            log.exception("Could not store an event")
        for arrival, refusal in zip(batch, refusals, strict=True):
            if refusal:
                arrival.stored.set_exception(NotAccepted(refusal))
            else:
                arrival.stored.set_result(None)

    def _write(self, batch: list[Arrival]) -> list[str | None]:
        items: list[InboxItem] = []
        with self._store.transaction(is_urgent=True) as session:
            room = MAX_WAITING_REPORTS - session.execute(WAITING).scalar_one()
            refusals = []
            for arrival in batch:
                refusals.append(refusal := _refusal(arrival, room - len(items)))
                if not refusal and _is_new(session, arrival.key):
                    arrival.admitted.set()
                    items += [InboxItem(event=event) for event in arrival.events]
            session.add_all(items)
        self._after_storing(items)
        return refusals


def _refusal(arrival: Arrival, room: int) -> str | None:
    if time.monotonic() > arrival.deadline:
        return CANNOT_STORE
    is_from_people = all(isinstance(event, FromPerson) for event in arrival.events)
    return None if is_from_people or room > 0 else TOO_DEEP


def _is_new(session: Session, key: str | None) -> bool:
    if key is None:
        return True
    if session.get(Receipt, key):
        return False
    session.add(Receipt(key=key))
    return True
