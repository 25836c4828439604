"""Work that was accepted."""

from __future__ import annotations

from datetime import datetime

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column, validates

from bot.db.columns import Document, new_id, now
from bot.db.tables.base import Table
from bot.model.events import Due, Event, Report

EVERY_PLATFORM = "*"


class InboxItem(Table):
    """An event that is still to be handled. Its row goes in the transaction that handles it."""

    __tablename__ = "inbox"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    kind: Mapped[str] = mapped_column(index=True)
    """The event's kind or step, so that it can be queued and counted without being read."""
    platform: Mapped[str | None]
    """Whose share of the workers it takes. Work that asks no platform has a share of its own."""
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
    """A delivery that was accepted. Slack may repeat it, and to another replica."""

    __tablename__ = "receipts"

    key: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=now, index=True)
