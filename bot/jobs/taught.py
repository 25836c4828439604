"""Reads the approved lessons for each diagnosis, so that every replica has them at once."""

from __future__ import annotations

from sqlalchemy import select
from sqlalchemy.orm import defer

from bot.db import Store
from bot.db.tables.lessons import Lesson, LessonState
from knowledge.lessons import Taught


def in_force(store: Store) -> list[Taught]:
    approved = select(Lesson).filter_by(state=LessonState.APPROVED).order_by(Lesson.created_at)
    with store.reading() as session:
        return [lesson.taught for lesson in session.scalars(approved.options(defer(Lesson.job)))]
