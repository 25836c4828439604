"""Reads the approved lessons for each diagnosis, so that every replica has them at once."""

from __future__ import annotations

from sqlalchemy import select
from sqlalchemy.orm import defer

from bot.db import Store
from bot.db.tables.lessons import Lesson, LessonState
from knowledge.diagnose.lessons import Taught

APPROVED = (
    select(Lesson)
    .filter_by(state=LessonState.APPROVED)
    .order_by(Lesson.created_at)
    .options(defer(Lesson.job))
)


def in_force(store: Store) -> list[Taught]:
    with store.reading() as session:
        return [lesson.taught for lesson in session.scalars(APPROVED)]
