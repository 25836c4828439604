"""These tables hold failures, and the alerts that were posted about them."""

from __future__ import annotations

from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.db.columns import Key, now
from bot.db.tables.base import Table
from bot.db.tables.messages import Message, Thread
from bot.model import Job
from knowledge.model import Diagnosis


class Trouble(StrEnum):
    FAILED = "failed"
    WAITING = "waiting"
    SILENT = "silent"
    NAN = "nan"
    SLOWED = "slowed"
    LATE = "late"
    VANISHED = "vanished"


class Alert(Table):
    """An alert is one top-level message, for one failure or for a group of them."""

    __tablename__ = "alerts"

    id: Mapped[int] = mapped_column(primary_key=True)
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread] = relationship(lazy="joined", innerjoin=True)
    destination: Mapped[str]
    """The alert was routed to this channel or member."""
    parent_id: Mapped[int] = mapped_column(ForeignKey("messages.id"), index=True)
    parent: Mapped[Message] = relationship(foreign_keys=parent_id, viewonly=True)
    list_id: Mapped[int | None] = mapped_column(ForeignKey("messages.id"), index=True)
    """This reply lists a group's jobs."""
    count: Mapped[int] = mapped_column(default=1)
    recovered: Mapped[int] = mapped_column(default=0)
    bonds: Mapped[list[str]] = mapped_column(JSON)
    """All of its jobs share these group keys."""
    mentioned: Mapped[list[str]] = mapped_column(JSON)
    created_at: Mapped[datetime] = mapped_column(default=now)


class OpenGroup(Table):
    """A row names the alert that failures with one group key join, for a while."""

    __tablename__ = "bonds"

    key: Mapped[str] = mapped_column(primary_key=True)
    alert_id: Mapped[int] = mapped_column(ForeignKey("alerts.id"), index=True)
    alerts: Mapped[int] = mapped_column(default=1)
    """This many alerts have had the key, without a pause between them."""
    until: Mapped[datetime]


class Failure(Table):
    __tablename__ = "failures"
    UNREPORTED = " unreported"
    """This ends the `attempt` of a failure that is stored only because someone corrected it.

    A later report of the failure therefore still raises its alert.
    """
    __table_args__ = (
        UniqueConstraint("platform", "uid", "attempt", "trouble"),
        Index("ix_failures_signature", "signature", "created_at"),
        Index("ix_failures_owner", "owner", "signature", "created_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    platform: Mapped[str]
    """This is empty for a report that no platform confirmed."""
    uid: Mapped[str]
    attempt: Mapped[str]
    trouble: Mapped[Trouble] = mapped_column(default=Trouble.FAILED)
    address: Mapped[str] = mapped_column(Key, index=True)
    owner: Mapped[str | None] = mapped_column(Key)
    cause: Mapped[str]
    signature: Mapped[str]
    job: Mapped[Job]
    diagnosis: Mapped[Diagnosis]
    excerpt: Mapped[str] = mapped_column(default="", deferred=True)
    """Taught rules are tried out on this redacted end of its logs."""
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread | None] = relationship()
    """This is None if nothing was posted about the failure."""
    alert_id: Mapped[int | None] = mapped_column(ForeignKey("alerts.id"), index=True)
    alert: Mapped[Alert | None] = relationship()
    is_latest: Mapped[bool] = mapped_column(default=True)
    """This turns False once a later attempt, or a retry, has taken its place in the alert."""
    recovery: Mapped[str | None]
    """These words follow the job's name once it is resolved, as in "succeeded on a retry"."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)

    @property
    def is_unreported(self) -> bool:
        return self.attempt.endswith(self.UNREPORTED)


class Mute(Table):
    __tablename__ = "mutes"
    MEMBER = "member"
    """This term limits a mute to one person's own jobs."""

    id: Mapped[int] = mapped_column(primary_key=True)
    terms: Mapped[dict[str, str]] = mapped_column(JSON)
    """A failure must match all of these. With no terms, every alert is muted."""
    person: Mapped[str]
    until: Mapped[datetime]


class PlatformAlert(Table):
    """A row records an alert about a platform, so that it is not posted again."""

    __tablename__ = "bulletins"

    key: Mapped[str] = mapped_column(primary_key=True)
    topic: Mapped[str] = mapped_column(index=True)
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread | None] = relationship()
    created_at: Mapped[datetime] = mapped_column(default=now)
