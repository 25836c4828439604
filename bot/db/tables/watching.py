"""What the watcher has seen."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import JSON, UniqueConstraint
from sqlalchemy.orm import Mapped, Session, mapped_column, undefer

from bot.db.columns import Document, new_id, now
from bot.db.tables.base import Table
from bot.db.tables.failures import Trouble
from bot.model import Job
from bot.model.events import Asker
from knowledge.model import Fact, Part, State


class WatchState(Table):
    """How far the watcher has got on one platform."""

    __tablename__ = "lookouts"

    platform: Mapped[str] = mapped_column(primary_key=True)
    began_at: Mapped[datetime] = mapped_column(default=now)
    listed_at: Mapped[datetime | None]
    is_down: Mapped[bool] = mapped_column(default=False)
    owes_looks: Mapped[bool] = mapped_column(default=False)
    """The round broke off after its list, to hand on what that showed."""
    inspected_at: Mapped[datetime | None]
    faults_read_at: Mapped[datetime | None]
    faults: Mapped[dict[str, float]] = mapped_column(JSON, default=dict)
    """When each known fault was last seen."""
    nodes: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)
    """For each node that was once well, at how many inspections in a row it has not been."""


@dataclass(frozen=True)
class Rhythm:
    """How a running job prints."""

    mark: str
    probed_at: datetime
    printed_at: datetime
    gaps: tuple[float, ...] = ()
    """At most this many seconds lay between its latest prints."""
    longest: float = 0
    """The longest silence, in seconds, that it is known to have come out of."""


class WatchedJob(Table):
    """One attempt of a job, as it was when it last changed."""

    __tablename__ = "sightings"
    __table_args__ = (UniqueConstraint("platform", "uid", "attempt"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    platform: Mapped[str]
    uid: Mapped[str]
    attempt: Mapped[str]
    job: Mapped[Job] = mapped_column(deferred=True)
    state: Mapped[State]
    setbacks: Mapped[int]
    owner: Mapped[str | None]
    family: Mapped[str | None]
    obstacle: Mapped[str | None]
    """A digest of why it waits. None unless it is trying to start."""
    may_hang: Mapped[bool]
    since: Mapped[datetime]
    """When it was first seen in this state, or trying to start."""
    has_ended: Mapped[bool] = mapped_column(default=False)
    """Stays set if the platform takes the ending back."""
    missing_since: Mapped[datetime | None]
    """When the platform said that it has no such job."""
    looked_at: Mapped[datetime | None]
    judged_obstacle: Mapped[str | None]
    judged_overdue: Mapped[bool] = mapped_column(default=False)
    rhythm: Mapped[Rhythm | None] = mapped_column(Document(Rhythm), deferred=True)
    trouble: Mapped[Trouble | None]
    """What it is reported as stuck with."""

    @property
    def key(self) -> tuple[str, str]:
        return self.uid, self.attempt

    @classmethod
    def whole(cls, session: Session, id: str) -> WatchedJob | None:
        return session.get(cls, id, options=[undefer("*")])


@dataclass(frozen=True)
class SavedTail:
    name: str
    text: str
    from_platform: bool
    node: str | None
    parts: tuple[Part, ...] = ()
    is_private: bool = False


class SavedEvidence(Table):
    """Redacted evidence, saved before the platform lost it."""

    __tablename__ = "kept_evidence"

    platform: Mapped[str] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(primary_key=True)
    attempt: Mapped[str] = mapped_column(primary_key=True)
    logs: Mapped[tuple[SavedTail, ...]] = mapped_column(Document(tuple[SavedTail, ...]))
    facts: Mapped[tuple[Fact, ...]] = mapped_column(Document(tuple[Fact, ...]))
    is_final: Mapped[bool]
    """It is of the failure that ended the job, and not of an earlier setback."""
    saved_at: Mapped[datetime] = mapped_column(default=now, index=True)


class Subscription(Table):
    """A person's wish to hear when a job starts and ends."""

    __tablename__ = "subscriptions"
    __table_args__ = (UniqueConstraint("person", "platform", "uid"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    person: Mapped[str]
    platform: Mapped[str]
    uid: Mapped[str]
    asker: Mapped[Asker]
    job: Mapped[Job]
    """As they last heard of it."""
    misses: Mapped[int] = mapped_column(default=0)
