"""One try at handling one stored event."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta

from sqlalchemy import bindparam, delete
from sqlalchemy.orm import Session

from bot import on_call
from bot.config import Config
from bot.events import Asker, Event, FromPerson, Report
from bot.people import Person
from bot.slack import outbox
from bot.slack.blocks import Content
from bot.slack.workspace import Workspace
from bot.store import Store
from bot.store.columns import new_id, now
from bot.store.tables import InboxItem
from bot.triage import Triage

REMOVAL = delete(InboxItem).filter_by(id=bindparam("id"))


class AlreadyHandled(Exception):
    """A step can run twice, and the other run finished first."""


@dataclass(frozen=True)
class Services:
    config: Config
    store: Store
    triage: Triage
    workspace: Workspace
    replica_id: str = field(default_factory=new_id, kw_only=True)

    def identify(self, asker: Asker) -> Person:
        """Who they are, and whether they are on call at this moment."""
        duty = on_call.now(self.config, self.workspace)
        is_on_call = asker.user in duty.users or (False if duty.is_complete else None)
        return replace(self.workspace.person(asker), is_on_call=is_on_call)


@dataclass(frozen=True)
class Turn(Services):
    item: InboxItem

    @contextmanager
    def finishing(self) -> Iterator[Session]:
        """The event's last transaction. Whatever is written in it is written exactly once."""
        with self.store.transaction() as session:
            gone = session.connection().execute(REMOVAL, {"id": self.item.id})
            if not gone.rowcount:
                raise AlreadyHandled
            if isinstance(self.item.event, FromPerson | Report):
                outbox.note_as_awaited(session, self.item.received_at)
            yield session

    @contextmanager
    def repeating(self, seconds: float) -> Iterator[Session]:
        """The same for a chore, which is never finished, and comes round again."""
        with self.store.transaction() as session:
            item = session.get(InboxItem, self.item.id)
            if item is None or item.tries != self.item.tries:
                raise AlreadyHandled
            item.tries, item.due_at = item.tries + 1, now() + timedelta(seconds=seconds)
            yield session

    def finish(self) -> None:
        with self.finishing():
            pass

    def tell(self, asker: Asker, content: Content) -> None:
        with self.finishing() as session:
            outbox.tell(session, asker, content)

    def again_in(self, seconds: float) -> None:
        with self.store.transaction() as session:
            if item := session.get(InboxItem, self.item.id):
                item.tries, item.due_at = item.tries + 1, now() + timedelta(seconds=seconds)

    def back_off(self) -> None:
        self.again_in(min(2 ** min(self.item.tries, 10), 60))

    def then(
        self,
        session: Session,
        event: Event,
        after: timedelta = timedelta(),
        platform: str | None = None,
    ) -> None:
        """Work that names its platform takes only that platform's share of the workers."""
        item = InboxItem(event=event, caused_by=self.item.id, due_at=now() + after)
        item.platform = platform or item.platform
        session.add(item)

    @property
    def age(self) -> timedelta:
        return now() - self.item.received_at
