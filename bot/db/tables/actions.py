"""Stores requests for actions, the logs saved before them, and the audit trail."""

from __future__ import annotations

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.db.columns import new_id, now
from bot.db.tables.base import Table
from bot.db.tables.messages import Thread
from bot.model import Job, Plan
from knowledge.model import Diagnosis


class Action(StrEnum):
    RETRY = "retry"
    CANCEL = "cancel"
    CLEANUP = "cleanup"
    RESTART = "restart"

    @property
    def is_destructive(self) -> bool:
        return self in (Action.CLEANUP, Action.RESTART)

    def slot(self, job: Job) -> str:
        return f"{self} {job.platform} {job.uid} {job.attempt}"


class RequestState(StrEnum):
    OPEN = "open"
    APPROVED = "approved"
    DENIED = "denied"
    EXPIRED = "expired"


POLICY = "auto_retry"
"""This takes the place of a person's id when the bot asks for and approves a retry by itself."""


class Request(Table):
    __tablename__ = "requests"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    action: Mapped[Action]
    state: Mapped[RequestState]
    items: Mapped[list[Item]] = relationship(
        back_populates="request", order_by="Item.position", lazy="selectin"
    )
    revision: Mapped[int] = mapped_column(default=1)
    """This goes up when an item is ticked, so that no earlier Approve button covers that item."""
    is_dry_run: Mapped[bool]
    asked_by: Mapped[str]
    approvers: Mapped[list[str]] = mapped_column(JSON)
    """These people were mentioned. Who may approve is looked up again at each click."""
    decided_by: Mapped[str | None]
    decided_at: Mapped[datetime | None] = mapped_column(index=True)
    reason: Mapped[str | None]
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread] = relationship(lazy="joined", innerjoin=True)
    message_ids: Mapped[list[int]] = mapped_column(JSON, default=list)
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime]

    @property
    def ticked(self) -> list[Item]:
        return [item for item in self.items if item.is_ticked]

    @property
    def has_ended(self) -> bool:
        return all(item.state.is_final for item in self.ticked)

    @property
    def follows_a_hold(self) -> bool:
        """Returns whether it asks what to do about logs that an earlier request could not save."""
        hold = self.items[0].plan.hold
        return hold is not None and hold.request != self.id


class ItemState(StrEnum):
    PLANNED = "planned"
    CLAIMED = "claimed"
    SENT = "sent"
    DONE = "done"
    UNCONFIRMED = "unconfirmed"
    SKIPPED = "skipped"
    HELD = "held"
    """A log could not be saved. Another request asks what to do."""

    @property
    def is_final(self) -> bool:
        return self not in (ItemState.PLANNED, ItemState.CLAIMED, ItemState.SENT)


class Item(Table):
    """An item is one target of a request. Its id is the idempotency key that the platform gets."""

    __tablename__ = "items"

    id: Mapped[str] = mapped_column(primary_key=True)
    request_id: Mapped[str] = mapped_column(ForeignKey("requests.id"), index=True)
    request: Mapped[Request] = relationship(back_populates="items", lazy="joined", innerjoin=True)
    position: Mapped[int]
    slot: Mapped[str | None] = mapped_column(unique=True)
    """This blocks other requests until the action ends, and for good if a retry may have run."""
    state: Mapped[ItemState]
    job: Mapped[Job]
    plan: Mapped[Plan]
    diagnosis: Mapped[Diagnosis | None]
    is_ticked: Mapped[bool]
    unticked_by: Mapped[str | None]
    lineage: Mapped[str | None] = mapped_column(index=True)
    """This names the first job in the chain of retries."""
    claimed_at: Mapped[datetime | None]
    caller: Mapped[str | None]
    """Nothing writes or reads this column."""
    outcome: Mapped[str | None]
    command: Mapped[str | None]
    result: Mapped[Job | None]
    result_uid: Mapped[str | None] = mapped_column(index=True)
    has_saved_logs: Mapped[bool] = mapped_column(default=False)

    @property
    def shows_job_text(self) -> bool:
        """A thread can be about several jobs, of which this one is private."""
        return self.request.thread.shows_job_text and not self.job.is_private


class SavedLog(Table):
    """Holds the redacted logs of one job, which an action was about to destroy."""

    __tablename__ = "saved_logs"
    BYTES = 16 * 2**20
    """A log is saved whole up to this size."""
    BYTES_IN_ALL = 32 * 2**20
    """Once an item's logs have taken this much, each further one gets `LEAST_BYTES`."""
    LEAST_BYTES = 2**20

    id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[str] = mapped_column(ForeignKey("items.id"), index=True)
    job: Mapped[Job]
    text: Mapped[str]


class Pause(Table):
    """While there is a row, no action starts."""

    __tablename__ = "pauses"

    id: Mapped[int] = mapped_column(primary_key=True)
    person: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)


class AuditEntry(Table):
    """Triggers refuse to change or delete a row."""

    __tablename__ = "audit"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=now)
    event: Mapped[str]
    action: Mapped[str]
    person: Mapped[str | None]
    job: Mapped[str | None]
    request_id: Mapped[str | None]
    detail: Mapped[dict[str, Any]] = mapped_column(JSON)
