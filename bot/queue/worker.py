"""Runs the tasks that are due, each in a thread of its own.

A replica holds a lock on each task that it runs. The lock goes when the replica does, and the task
is then due for the others as it was before.
"""

from __future__ import annotations

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select

from bot.db import Store
from bot.db.columns import now
from bot.db.tables.inbox import InboxItem, Receipt
from bot.errors import DatabaseDown
from bot.model.events import Due
from bot.queue import periodic
from bot.queue.task import AlreadyHandled, Task


class Pool(StrEnum):
    """Each pool has its own threads, so that a person never waits behind a storm of alerts."""

    PEOPLE = "people"
    ALERTS = "alerts"
    ACTIONS = "actions"
    PERIODIC = "periodic"
    MODEL = "model"


THREADS = {Pool.PEOPLE: 16, Pool.ALERTS: 32, Pool.ACTIONS: 8, Pool.PERIODIC: 8, Pool.MODEL: 2}
ALERTS_FOR_ONE_PLATFORM = 8  # a platform that hangs leaves threads for the others
ROWS_AT_ONCE = 32
POLL_SECONDS = 2.0  # this finds other replicas' tasks; our own wake the worker at once
TIDY_SECONDS = 3.0
AFTER_A_FAULT_SECONDS = 4.0
DATABASE_SILENT_SECONDS = 7.0
STALLED_SECONDS = 45.0
STOP_SECONDS = 10.0
RECEIPTS_LAST = timedelta(hours=1)
PLATFORM = func.coalesce(InboxItem.platform, "")
log = logging.getLogger(__name__)


class Handler(NamedTuple):
    pool: Pool
    run: Callable[[Task], None]


class Running(NamedTuple):
    pool: Pool
    platform: str
    since: float


class Worker:
    def __init__(
        self,
        store: Store,
        handlers: Mapping[str, Handler],
        periodic_tasks: list[Due],
        after_task: Callable[[], None],
    ) -> None:
        """A task whose kind is not in `handlers` waits for a replica of a newer release."""
        self._store, self._handlers, self._after_task = store, handlers, after_task
        self._periodic = periodic.by_id(periodic_tasks)
        is_alert = InboxItem.kind.in_(self._kinds_in({Pool.ALERTS}))
        # It is built once, because building it takes longer than running it.
        self._tasks = (
            select(InboxItem.id, InboxItem.kind, InboxItem.platform, InboxItem.due_at)
            .where(~periodic.IS_PERIODIC | InboxItem.id.in_(self._periodic))
            .where(InboxItem.id.not_in(bindparam("seen")), InboxItem.kind.in_(bindparam("kinds")))
            .where(~(is_alert & PLATFORM.in_(bindparam("full_platforms"))))
            .order_by(InboxItem.due_at)
            .limit(ROWS_AT_ONCE)
        )
        self._running: dict[str, Running] = {}
        self._tidied_at = self._polled_at = time.monotonic()
        self._changed = threading.Condition()
        self._woken, self._stopping = threading.Event(), threading.Event()

    def start(self) -> None:
        try:
            with self._store.transaction() as session:
                periodic.make_due(session, self._periodic)
            self._tidy()
        except DatabaseDown as down:
            raise self._store.backend.cannot_open(down) from None
        threading.Thread(target=self._poll, name="worker", daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Gives the running tasks a while to end. One that does not end stays in the queue."""
        self._stopping.set()
        self._woken.set()
        deadline = time.monotonic() + STOP_SECONDS
        while self._running and time.monotonic() < deadline:  # a stuck query may hold `_changed`
            time.sleep(0.02)

    def run_until_idle(self) -> None:
        """Returns once no task is running or due."""
        with self._changed:
            self._start_due_tasks()
            while self._running:
                self._changed.wait()
                self._start_due_tasks()

    @property
    def trouble(self) -> str | None:
        """Says why no work is getting done, if that is so."""
        at, (failed_at, fault) = time.monotonic(), self._store.last_failed_write
        if at < failed_at + DATABASE_SILENT_SECONDS:
            return f"The database does not work: {fault}."
        if at > self._tidied_at + DATABASE_SILENT_SECONDS:
            return "The database does not answer."
        if at > self._polled_at + STALLED_SECONDS:
            return "The queues of work cannot be read or written."
        # A slow model is no reason to restart the bot.
        running = [each for each in self._running.copy().values() if each.pool is not Pool.MODEL]
        slow = Counter(each.pool for each in running if at > each.since + STALLED_SECONDS)
        if stuck := [pool for pool, threads in THREADS.items() if slow[pool] >= threads]:
            return f"Work is waiting, and the workers take none: {', '.join(stuck)}."
        return None

    def _poll(self) -> None:
        is_down = False
        while not self._stopping.is_set():
            self._woken.clear()
            pause = POLL_SECONDS
            try:
                if time.monotonic() > self._tidied_at + TIDY_SECONDS:
                    self._tidy()
                pause = self._start_due_tasks()
            except DatabaseDown as down:
                if not is_down and not self._stopping.is_set():
                    log.error("The database does not work: %s", down)
                is_down = True
            except Exception:
                log.exception("Could not read the queue")
            else:
                if is_down:
                    log.info("The database works again")
                is_down, self._polled_at = False, time.monotonic()
            self._woken.wait(pause)

    def _tidy(self) -> None:
        """This regular write is also how the bot knows that the database works."""
        with self._store.transaction(is_urgent=True) as session:
            session.execute(delete(Receipt).where(Receipt.at < now() - RECEIPTS_LAST))
            periodic.sync(self._store, session, self._periodic)
        self._tidied_at = time.monotonic()

    def _start_due_tasks(self) -> float:
        """Returns the seconds until it should look again."""
        with self._changed:
            seen, is_more = set(self._running), True
            while is_more and not self._stopping.is_set():
                full_pools, full_platforms = self._full()
                kinds = self._kinds_in(set(Pool).difference(full_pools))
                values = {"seen": [*seen], "kinds": kinds, "full_platforms": full_platforms}
                with self._store.reading() as session:
                    rows = session.execute(self._tasks, values).all()
                for id, kind, platform, due_at in rows:
                    if due_at > now():
                        return min((due_at - now()).total_seconds(), POLL_SECONDS)
                    seen.add(id)
                    self._start(id, self._handlers[kind], platform or "")
                is_more = len(rows) == ROWS_AT_ONCE
            return POLL_SECONDS

    def _kinds_in(self, pools: set[Pool]) -> list[str]:
        return [kind for kind, handler in self._handlers.items() if handler.pool in pools]

    def _full(self) -> tuple[list[Pool], list[str]]:
        running = self._running.values()
        pools = Counter(each.pool for each in running)
        platforms = Counter(each.platform for each in running if each.pool is Pool.ALERTS)
        return (
            [pool for pool, count in pools.items() if count >= THREADS[pool]],
            [name for name, count in platforms.items() if count >= ALERTS_FOR_ONE_PLATFORM],
        )

    def _start(self, id: str, handler: Handler, platform: str) -> None:
        """Does nothing if there is no thread for the task, or another replica has it."""
        pools, platforms = self._full()
        is_full = handler.pool in pools or (handler.pool is Pool.ALERTS and platform in platforms)
        if not is_full and self._store.replicas.lock(id):
            self._running[id] = Running(handler.pool, platform, time.monotonic())
            threading.Thread(target=self._run, args=(id, handler), daemon=True).start()

    def _run(self, id: str, handler: Handler) -> None:
        try:
            with self._store.reading() as session:
                row = session.get(InboxItem, id)
            # Another replica may have run it between our look at the queue and our lock.
            if row and row.due_at <= now():
                with suppress(AlreadyHandled):
                    handler.run(Task.of(self._store, row))
                self._after_task()
        except DatabaseDown as down:
            log.warning("Task %s waits for the database: %s", id, down)
            self._stopping.wait(POLL_SECONDS)
        except Exception:
            log.exception("Task %s failed, and stays in the queue", id)
            self._stopping.wait(AFTER_A_FAULT_SECONDS)
        finally:
            self._store.replicas.unlock(id)
            with self._changed:
                del self._running[id]
                self._changed.notify_all()
            self._woken.set()
