"""These tables hold what the watcher has seen."""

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
from bot.model.health import Rhythm
from knowledge.model import Fact, Part, State


class WatchState(Table):
    """A row records how far the watcher has got on one platform."""

    __tablename__ = "lookouts"

    platform: Mapped[str] = mapped_column(primary_key=True)
    began_at: Mapped[datetime] = mapped_column(default=now)
    listed_at: Mapped[datetime | None]
    is_down: Mapped[bool] = mapped_column(default=False)
    owes_looks: Mapped[bool] = mapped_column(default=False)
    """The round stopped after its list, to queue steps, and has yet to check for stuck jobs."""
    inspected_at: Mapped[datetime | None]
    faults_read_at: Mapped[datetime | None]
    faults: Mapped[dict[str, float]] = mapped_column(JSON, default=dict)
    """This maps each known fault to when it was last seen."""
    nodes: Mapped[dict[str, int]] = mapped_column(JSON, default=dict)
    """For each node that was once healthy, this counts the checks in a row that it has failed."""


class WatchedJob(Table):
    """A row is one attempt of a job, as it was when it last changed."""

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
    """This is a digest of why it waits, or None unless it is trying to start."""
    may_hang: Mapped[bool]
    since: Mapped[datetime]
    """It was first seen in this state, or trying to start, at this time."""
    has_ended: Mapped[bool] = mapped_column(default=False)
    """This stays set if the platform takes the ending back."""
    missing_since: Mapped[datetime | None]
    """At this time the platform said that it has no such job."""
    looked_at: Mapped[datetime | None]
    judged_obstacle: Mapped[str | None]
    judged_overdue: Mapped[bool] = mapped_column(default=False)
    rhythm: Mapped[Rhythm | None] = mapped_column(Document(Rhythm), deferred=True)
    trouble: Mapped[Trouble | None]
    """This is set while an alert says that the job is stuck."""
    cost: Mapped[float | None]
    """This is set for a success whose log is worth reading. The costliest are read first."""
    is_read: Mapped[bool | None]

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
    """A row holds redacted evidence, saved before the platform lost it."""

    __tablename__ = "kept_evidence"

    platform: Mapped[str] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(primary_key=True)
    attempt: Mapped[str] = mapped_column(primary_key=True)
    logs: Mapped[tuple[SavedTail, ...]] = mapped_column(Document(tuple[SavedTail, ...]))
    facts: Mapped[tuple[Fact, ...]] = mapped_column(Document(tuple[Fact, ...]))
    is_final: Mapped[bool]
    """The evidence is of the failure that ended the job, and not of an earlier setback."""
    saved_at: Mapped[datetime] = mapped_column(default=now, index=True)


class Subscription(Table):
    """A person has asked to be told when this job starts and ends."""

    __tablename__ = "subscriptions"
    __table_args__ = (UniqueConstraint("person", "platform", "uid"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    person: Mapped[str]
    platform: Mapped[str]
    uid: Mapped[str]
    asker: Mapped[Asker]
    job: Mapped[Job]
    """This is the job as the last message described it."""
    misses: Mapped[int] = mapped_column(default=0)
