"""Failures, and what was said of them."""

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
    VANISHED = "vanished"


class Alert(Table):
    """One top-level message, for one failure or for several that belong together."""

    __tablename__ = "alerts"

    id: Mapped[int] = mapped_column(primary_key=True)
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread] = relationship(lazy="joined", innerjoin=True)
    destination: Mapped[str]
    """The channel or the member that it was routed to."""
    parent_id: Mapped[int] = mapped_column(ForeignKey("messages.id"), index=True)
    parent: Mapped[Message] = relationship(foreign_keys=parent_id, viewonly=True)
    list_id: Mapped[int | None] = mapped_column(ForeignKey("messages.id"), index=True)
    """The reply that lists a group's jobs."""
    count: Mapped[int] = mapped_column(default=1)
    recovered: Mapped[int] = mapped_column(default=0)
    bonds: Mapped[list[str]] = mapped_column(JSON)
    """What all of its jobs have in common."""
    mentioned: Mapped[list[str]] = mapped_column(JSON)
    created_at: Mapped[datetime] = mapped_column(default=now)


class OpenGroup(Table):
    """The alert that a failure with this in common joins, for a while."""

    __tablename__ = "bonds"

    key: Mapped[str] = mapped_column(primary_key=True)
    alert_id: Mapped[int] = mapped_column(ForeignKey("alerts.id"), index=True)
    alerts: Mapped[int] = mapped_column(default=1)
    """How many alerts it has led to without a pause."""
    until: Mapped[datetime]


class Failure(Table):
    __tablename__ = "failures"
    __table_args__ = (
        UniqueConstraint("platform", "uid", "attempt", "trouble"),
        Index("ix_failures_signature", "signature", "created_at"),
        Index("ix_failures_owner", "owner", "signature", "created_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    platform: Mapped[str]
    """Empty for a report that no platform confirmed."""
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
    """The redacted end of its logs, to try taught rules on."""
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread | None] = relationship()
    """None if nothing was said of it."""
    alert_id: Mapped[int | None] = mapped_column(ForeignKey("alerts.id"), index=True)
    alert: Mapped[Alert | None] = relationship()
    is_latest: Mapped[bool] = mapped_column(default=True)
    """False once a later attempt, or a retry, has taken its place in the alert."""
    recovery: Mapped[str | None]
    """How it got better, to follow the job's name: "succeeded on a retry"."""
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)


class Mute(Table):
    __tablename__ = "mutes"
    MEMBER = "member"
    """The term that limits a mute to one person's own jobs."""

    id: Mapped[int] = mapped_column(primary_key=True)
    terms: Mapped[dict[str, str]] = mapped_column(JSON)
    """What a failure must match; none for every alert."""
    person: Mapped[str]
    until: Mapped[datetime]


class PlatformAlert(Table):
    """A bulletin that was posted, so that it is not posted again."""

    __tablename__ = "bulletins"

    key: Mapped[str] = mapped_column(primary_key=True)
    topic: Mapped[str] = mapped_column(index=True)
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread | None] = relationship()
    created_at: Mapped[datetime] = mapped_column(default=now)
