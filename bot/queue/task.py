"""One try at one row of the queue."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Update, delete, update
from sqlalchemy.orm import Session

from bot.db import Store
from bot.db.columns import now
from bot.db.tables import InboxItem
from bot.db.tables.messages import AWAITED_SINCE
from bot.model.events import Event, FromPerson, Report


class AlreadyHandled(Exception):
    """Another try at this task got there first, so this try's results are dropped."""


@dataclass(frozen=True)
class Task:
    """A task's function must finish it, repeat it or put it off. Otherwise it runs again."""

    store: Store
    id: str
    event: Event
    tries: int
    received_at: datetime

    @classmethod
    def of(cls, store: Store, row: InboxItem) -> Task:
        return cls(store, row.id, row.event, row.tries, row.received_at)

    @property
    def age(self) -> timedelta:
        return now() - self.received_at

    @contextmanager
    def finishing(self) -> Iterator[Session]:
        """Opens the transaction that deletes the task, so its writes happen exactly once."""
        with self.store.transaction() as session:
            if not session.connection().execute(delete(InboxItem).filter_by(id=self.id)).rowcount:
                raise AlreadyHandled
            if isinstance(self.event, FromPerson | Report):
                session.info[AWAITED_SINCE] = self.received_at
            yield session

    @contextmanager
    def repeating(self, seconds: float) -> Iterator[Session]:
        """Opens the transaction that ends one run of a periodic task, and schedules the next."""
        with self.store.transaction() as session:
            this_try = self._due_in(seconds).filter_by(tries=self.tries)
            if not session.connection().execute(this_try).rowcount:
                raise AlreadyHandled
            yield session

    def finish(self) -> None:
        with self.finishing():
            pass

    def run_again_in(self, seconds: float) -> None:
        with self.store.transaction() as session:
            session.connection().execute(self._due_in(seconds))

    def back_off(self) -> None:
        """Runs the task again after a pause that doubles with each try, up to a minute."""
        self.run_again_in(min(2 ** min(self.tries, 10), 60))

    def add_next(
        self,
        session: Session,
        event: Event,
        after: timedelta = timedelta(),
        platform: str | None = None,
    ) -> None:
        """Queues another task. One that names a platform counts against that platform's limit."""
        row = InboxItem(event=event, caused_by=self.id, due_at=now() + after)
        row.platform = platform or row.platform
        session.add(row)

    def _due_in(self, seconds: float) -> Update:
        later = {"tries": InboxItem.tries + 1, "due_at": now() + timedelta(seconds=seconds)}
        return update(InboxItem).filter_by(id=self.id).values(later)
