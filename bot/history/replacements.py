"""Failures that count no longer, because another record of the same one has taken their place."""

from __future__ import annotations

from sqlalchemy.orm import Session

from bot.db.tables import Failure
from bot.db.tables.history import Mark


def mark_as_replaced(session: Session, failure: Failure) -> None:
    session.add(Mark(key=_key(failure)))


def was_replaced(session: Session, failure: Failure) -> bool:
    return session.get(Mark, _key(failure)) is not None


def _key(failure: Failure) -> str:
    return f"replaced {failure.address} {failure.created_at.isoformat()}"
