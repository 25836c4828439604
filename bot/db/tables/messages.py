"""Stores the threads, messages and buttons that are in Slack or on their way there."""

from __future__ import annotations

from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.db.columns import Document, Key, new_id, now
from bot.db.tables.base import Table
from bot.model import Job
from bot.model.events import Asker
from knowledge.model import Diagnosis, Digest

AWAITED_SINCE = "awaited_since"
"""This key of `Session.info` marks the next new message as an answer that someone waits for."""


class Thread(Table):
    __tablename__ = "threads"

    id: Mapped[int] = mapped_column(primary_key=True)
    channel: Mapped[str]
    """For a direct message, this is the member's id until Slack has named the conversation."""
    fallback: Mapped[str | None]
    """The thread goes to this channel if its own turns out to be gone."""
    ts: Mapped[str | None] = mapped_column(index=True)
    """This is the timestamp of the thread's first message, once that is posted."""
    addresses: Mapped[list[str] | None] = mapped_column(JSON)
    """An answer is about these jobs. An alert's jobs are in `failures` instead."""
    shows_job_text: Mapped[bool]
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)

    @property
    def is_direct(self) -> bool:
        return self.channel.startswith(("D", "U", "W"))


class Priority(IntEnum):
    PERSON = 0
    PARENT = 1
    REPLY = 2
    UPDATE = 3
    COUNT = 4


class Message(Table):
    """This is the outbox. A row says what a message should show, and whether that was sent."""

    __tablename__ = "messages"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(default=new_id)
    """This is sent as metadata, so that the post can be found if Slack's reply is lost."""
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id"), index=True)
    thread: Mapped[Thread | None] = relationship(lazy="joined")
    """This is None for a message that only the asker sees, such as their Home tab."""
    asker: Mapped[Asker | None]
    priority: Mapped[int]
    text: Mapped[str]
    blocks: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    filename: Mapped[str | None]
    """If this is set, `text` is the content of a file, in base 64 for a PNG."""
    buttons: Mapped[list[Button]] = relationship(order_by="Button.position", lazy="selectin")
    claim: Mapped[str | None] = mapped_column(Key, index=True)
    """The message says this about the present. `bot/slack/claims.py` lists the claims."""
    revision: Mapped[int] = mapped_column(default=1)
    ts: Mapped[str | None]
    due_at: Mapped[datetime | None] = mapped_column(default=now, index=True)
    """This is None when there is nothing to send."""
    tries: Mapped[int] = mapped_column(default=0)
    maybe_posted_at: Mapped[datetime | None]
    error: Mapped[str | None]
    awaited_since: Mapped[datetime | None]
    """The first message for a command or a report has this set until it is sent."""
    created_at: Mapped[datetime] = mapped_column(default=now)


class Purpose(StrEnum):
    RUN = "run"
    RETRY = "retry"
    FIX = "fix"
    APPROVE = "approve"
    GO_ON = "go_on"
    DENY = "deny"
    DENY_WITH_REASON = "deny_with_reason"
    TICK = "tick"
    UNTICK = "untick"
    SAVED_LOG = "saved_log"
    GROUP = "group"
    MEMBER = "member"
    CORRECT = "correct"
    LESSON = "lesson"
    UNDO = "undo"
    HOME = "home"
    CANCEL = "cancel"
    """It names the run that it was shown for, since the id may come to mean another."""
    CONSULT = "consult"
    """If such a button is posted hidden, the bot presses it by itself."""
    AGREE = "agree"


class Button(Table):
    """Records what a button does. Slack only ever holds its id."""

    __tablename__ = "buttons"
    # Unlike a B-tree, a hash index takes text of any length.
    __table_args__ = (Index("ix_buttons_subject", "subject", postgresql_using="hash"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    message_id: Mapped[int] = mapped_column(ForeignKey("messages.id"), index=True)
    position: Mapped[int]
    beside: Mapped[int | None]
    """The button stands next to the block at this index, or in the bottom row if this is None."""
    label: Mapped[str]
    style: Mapped[str | None]
    purpose: Mapped[Purpose]
    subject: Mapped[str]
    """This is a command's text, a job's slot, or the id of the row that the button is about."""
    job: Mapped[Job | None]
    diagnosis: Mapped[Diagnosis | None]
    digest: Mapped[Digest | None] = mapped_column(Document(Digest), deferred=True)
    revision: Mapped[int | None]
    """This is the revision of the request that was shown with the button."""
    hidden: Mapped[bool] = mapped_column(default=False)
