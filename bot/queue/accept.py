"""Redacts what arrives and stores it as tasks, or refuses it quickly."""

from __future__ import annotations

import asyncio
import logging
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import func, select

from bot.db import Store
from bot.db.tables.inbox import InboxItem, Receipt
from bot.errors import DatabaseDown, NotAccepted
from bot.model.events import Event, FromPerson

MAX_WAITING_REPORTS = 10_000
MAX_UNREDACTED = 32 * 2**20
"""This many characters can wait for redaction from people, and as many from webhooks."""
LEAST_SIZE = 16 * 2**10
"""Even the smallest request counts as this many characters."""
MAX_A_MINUTE = 120
PERSON_SECONDS = 2.0  # Slack waits for three
SENDER_SECONDS = 5.0
CANNOT_STORE = "I cannot take that right now, because my database is not answering. Try again soon."
UNSURE = "My database is slow, so that may or may not be stored. If nothing follows, try again."
TOO_DEEP = "Too many reports are waiting to be diagnosed. Send this one again later."
TOO_MUCH = "More is arriving than I can read just now. Send this again in a minute."
TOO_FAST = "That is over {} commands and clicks in a minute, so I did nothing. Wait a minute."
log = logging.getLogger(__name__)


class _Lane:
    """People and webhooks each have a lane, so that a command never waits behind large logs."""

    def __init__(self, name: str) -> None:
        self.redactors = ThreadPoolExecutor(2, f"redact-{name}")
        self.writer = ThreadPoolExecutor(1, f"store-{name}")
        self.unredacted = 0  # only the server's event loop changes it, so it needs no lock


class Intake:
    def __init__(
        self, store: Store, redacted: Callable[[Event], Event], after_storing: Callable[[], None]
    ) -> None:
        self._store, self._redacted, self._after_storing = store, redacted, after_storing
        self._recent: defaultdict[str, deque[float]] = defaultdict(deque)
        self._people, self._webhooks = _Lane("command"), _Lane("report")

    async def accept(self, *events: Event, key: str | None = None) -> None:
        """Returns once all the events are stored. Otherwise it raises NotAccepted.

        A delivery with the `key` of an earlier one is a repeat, and is dropped.
        """
        users = [event.asker.user for event in events if isinstance(event, FromPerson)]
        for user in users:
            self._check_pace(user)
        lane, seconds = (
            (self._people, PERSON_SECONDS) if users else (self._webhooks, SENDER_SECONDS)
        )
        redacted = await self._redact(lane, events)
        deadline, is_writing = time.monotonic() + seconds, threading.Event()
        stored = lane.writer.submit(self._write, redacted, key, deadline, is_writing)
        try:
            # Nothing is written after the deadline. The extra wait is for a commit under way.
            await asyncio.wait_for(asyncio.wrap_future(stored), seconds + 0.5)
        except NotAccepted:
            raise
        except TimeoutError:
            log.warning("Refused what just arrived: the database took no write in %g s", seconds)
            raise NotAccepted(UNSURE if is_writing.is_set() else CANNOT_STORE) from None
        except Exception as error:
            is_fault = not isinstance(error, DatabaseDown)
            log.warning("Could not store what just arrived: %s", error, exc_info=is_fault)
            raise NotAccepted(CANNOT_STORE) from None

    def _check_pace(self, user: str) -> None:
        recent, at = self._recent[user], time.monotonic()
        while recent and recent[0] < at - 60:
            recent.popleft()
        if len(recent) >= MAX_A_MINUTE:
            raise NotAccepted(TOO_FAST.format(MAX_A_MINUTE))
        recent.append(at)

    async def _redact(self, lane: _Lane, events: Sequence[Event]) -> list[Event]:
        texts = (text for event in events for text in vars(event).values() if isinstance(text, str))
        size = max(sum(map(len, texts)), LEAST_SIZE)
        if lane.unredacted + size > MAX_UNREDACTED:
            raise NotAccepted(TOO_MUCH)
        lane.unredacted += size
        try:
            return await asyncio.wrap_future(
                lane.redactors.submit(list, map(self._redacted, events))
            )
        finally:
            lane.unredacted -= size

    def _write(
        self, events: list[Event], key: str | None, deadline: float, is_writing: threading.Event
    ) -> None:
        with self._store.transaction(is_urgent=True) as session:
            if not all(isinstance(event, FromPerson) for event in events):
                waiting = select(func.count()).where(InboxItem.kind == "report")
                if session.scalars(waiting).one() >= MAX_WAITING_REPORTS:
                    raise NotAccepted(TOO_DEEP)
            if key and session.get(Receipt, key):
                return
            if time.monotonic() > deadline:
                raise NotAccepted(CANNOT_STORE)
            is_writing.set()
            session.add_all(InboxItem(event=event) for event in events)
            if key:
                session.add(Receipt(key=key))
        self._after_storing()
