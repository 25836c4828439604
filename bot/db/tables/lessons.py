"""Stores the rules that people taught the bot in Slack."""

from __future__ import annotations

import secrets
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.columns import now
from bot.db.tables.base import Table
from bot.model import Job, wording
from knowledge.diagnose.lessons import Taught
from knowledge.model import Cause


class LessonState(StrEnum):
    DRAFT = "draft"
    WAITING = "waiting"
    APPROVED = "approved"
    DENIED = "denied"
    WITHDRAWN = "withdrawn"
    REPLACED = "replaced"
    """Its author edited it, which made a new lesson."""


def _short_id() -> str:
    """Avoids digits and hexadecimal letters, because a failure's signature leaves those out."""
    return "".join(secrets.choice("ghjkmnpqrstvwxz") for _ in range(7))


class Lesson(Table):
    """Its words and advice never change, so an approval covers exactly what was shown."""

    __tablename__ = "lessons"

    id: Mapped[str] = mapped_column(primary_key=True, default=_short_id)
    state: Mapped[LessonState] = mapped_column(default=LessonState.DRAFT, index=True)
    words: Mapped[str]
    cause: Mapped[Cause]
    advice: Mapped[str]
    author: Mapped[str]
    job: Mapped[Job]
    """The lesson was taught on this job's log."""
    trial: Mapped[str] = mapped_column(default="")
    """This sentence says what the lesson would have matched. It holds no job text."""
    # A lesson outlives the messages that it came from.
    button_id: Mapped[str | None] = mapped_column(
        ForeignKey("buttons.id", ondelete="SET NULL"), index=True
    )
    """The lesson began with a click on this "Not right?" button."""
    message_id: Mapped[int | None] = mapped_column(
        ForeignKey("messages.id", ondelete="SET NULL"), index=True
    )
    """This message asks the on-call to approve the lesson."""
    decided_by: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def taught(self) -> Taught:
        return Taught(self.id, self.words, self.cause, wording.CAUSES[self.cause], self.advice)
