"""The queue of tasks."""

from __future__ import annotations

from datetime import datetime

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column, validates

from bot.db.columns import Document, new_id, now
from bot.db.tables.base import Table
from bot.model.events import Due, Event, Report

EVERY_PLATFORM = "*"


class InboxItem(Table):
    """A task. The transaction that stores its results also deletes it."""

    __tablename__ = "inbox"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    kind: Mapped[str] = mapped_column(index=True)
    """This repeats the event's kind or step, so that the worker need not read the event."""
    platform: Mapped[str | None]
    """The task counts against this platform's limit. Tasks with no platform share a limit."""
    caused_by: Mapped[str | None] = mapped_column(index=True)
    tries: Mapped[int] = mapped_column(BigInteger, default=0)
    received_at: Mapped[datetime] = mapped_column(default=now)
    due_at: Mapped[datetime] = mapped_column(default=now, index=True)
    event: Mapped[Event] = mapped_column(Document(Event))

    @validates("event")
    def _label(self, _key: str, event: Event) -> Event:
        self.kind = event.step if isinstance(event, Due) else event.kind
        if isinstance(event, Report) and event.asks_a_platform:
            self.platform = event.platform or EVERY_PLATFORM
        return event


class Receipt(Table):
    """Records a delivery that was accepted, since Slack may repeat it, even to another replica."""

    __tablename__ = "receipts"

    key: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=now, index=True)
