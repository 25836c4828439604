"""These tables hold running totals, so that no answer has to read every failure."""

from __future__ import annotations

from datetime import date, datetime

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.columns import Document, Key, now
from bot.db.tables.base import Table
from bot.model import Job, Plan
from knowledge.model import Summary


class DailyCause(Table):
    __tablename__ = "daily_causes"

    day: Mapped[date] = mapped_column(primary_key=True)
    cause: Mapped[str] = mapped_column(primary_key=True)
    failures: Mapped[int]
    gpu_hours: Mapped[float]


class DailyError(Table):
    """A row counts one of a day's commonest errors that no rule knows."""

    __tablename__ = "daily_errors"

    day: Mapped[date] = mapped_column(primary_key=True)
    signature: Mapped[str] = mapped_column(primary_key=True)
    failures: Mapped[int]
    line: Mapped[str]
    address: Mapped[str]
    at: Mapped[datetime]


class Occurrence(Table):
    """A row is the first failure with its fingerprint in one array, or in one attempt of a job."""

    __tablename__ = "occurrences"
    __table_args__ = (
        UniqueConstraint("signature", "batch"),
        Index("ix_occurrences_signature", "signature", "at"),
    )

    failure_id: Mapped[int] = mapped_column(
        ForeignKey("failures.id", ondelete="CASCADE"), primary_key=True
    )
    signature: Mapped[str]
    batch: Mapped[str] = mapped_column(Key)
    at: Mapped[datetime]


class SuccessfulRetry(Table):
    """The retried job has no stored failure if someone only asked for its `status`."""

    __tablename__ = "cures"
    __table_args__ = (Index("ix_cures_signature", "signature", "at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    signature: Mapped[str]
    batch: Mapped[str] = mapped_column(Key)
    job: Mapped[Job]
    plan: Mapped[Plan]
    thread_id: Mapped[int | None] = mapped_column(
        ForeignKey("threads.id", ondelete="SET NULL"), index=True
    )
    at: Mapped[datetime] = mapped_column(default=now, index=True)


class RestartedJob(Table):
    """A row is a job that succeeded after restarts that raised no alert."""

    __tablename__ = "restarted_jobs"

    platform: Mapped[str] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(Key)
    day: Mapped[date] = mapped_column(index=True)
    restarts: Mapped[int]


class LastGoodRun(Table):
    """A row sums up the latest success of one owner's jobs of one name."""

    __tablename__ = "good_runs"

    platform: Mapped[str] = mapped_column(primary_key=True)
    owner: Mapped[str] = mapped_column(Key, primary_key=True)
    name: Mapped[str] = mapped_column(Key, primary_key=True)
    job: Mapped[Job]
    summary: Mapped[Summary] = mapped_column(Document(Summary))
    at: Mapped[datetime] = mapped_column(index=True)


class NodeDay(Table):
    """A row counts one person's jobs that ended on one node, however they ended."""

    __tablename__ = "node_days"

    day: Mapped[date] = mapped_column(primary_key=True)
    platform: Mapped[str] = mapped_column(primary_key=True)
    node: Mapped[str] = mapped_column(Key, primary_key=True)
    """This is empty for the sum over all nodes."""
    person: Mapped[str] = mapped_column(Key, primary_key=True)
    jobs: Mapped[int]
    share: Mapped[float]
    """In this count, a job on four nodes adds a quarter to each."""


class NodeFailure(Table):
    """A row links a failure to a node that may have caused it."""

    __tablename__ = "node_failures"

    failure_id: Mapped[int] = mapped_column(
        ForeignKey("failures.id", ondelete="CASCADE"), primary_key=True
    )
    node: Mapped[str] = mapped_column(Key, primary_key=True)
    day: Mapped[date] = mapped_column(index=True)
    platform: Mapped[str]
    person: Mapped[str]
    batch: Mapped[str] = mapped_column(Key)
    blame: Mapped[float]


class Mark(Table):
    """A mark records when something was last done that must not be done twice."""

    __tablename__ = "marks"

    key: Mapped[str] = mapped_column(Key, primary_key=True)
    at: Mapped[datetime] = mapped_column(default=now)
