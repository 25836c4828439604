"""The lessons in force. They are read for each diagnosis, so every replica has them at once."""

from __future__ import annotations

from sqlalchemy import select
from sqlalchemy.orm import defer

from bot.db import Store
from bot.db.tables.lessons import Lesson, LessonState
from knowledge.lessons import Taught

IN_FORCE = (
    select(Lesson)
    .where(Lesson.state == LessonState.APPROVED)
    .options(defer(Lesson.job))
    .order_by(Lesson.created_at)
)


def in_force(store: Store) -> list[Taught]:
    with store.reading() as session:
        return [lesson.taught for lesson in session.scalars(IN_FORCE)]
