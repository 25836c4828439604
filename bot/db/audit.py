"""Writes and reads the audit trail, and redacts in both directions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from bot.db import Store
from bot.db.tables import AuditEntry

BATCH = 1000
READ_BACK = ("item", "ending")
"""These keys of `detail` are not redacted: the bot writes their values, and looks them up later."""
Redact = Callable[[str], str]


@dataclass(frozen=True)
class Filter:
    since: datetime | None = None
    until: datetime | None = None
    job: str | None = None
    person: str | None = None
    action: str | None = None
    event: str | None = None
    request: str | None = None


def record(session: Session, redact: Redact, entry: AuditEntry) -> None:
    """An entry can never be changed or deleted, so no caller is trusted to have redacted it."""
    entry.job, entry.detail = _redacted(entry.job, redact), _redacted_detail(entry, redact)
    session.add(entry)


def entries(store: Store, wanted: Filter, redact: Redact) -> Iterator[dict[str, Any]]:
    """Yields the oldest first. It reads in batches, so a slow reader never blocks the bot."""
    query = select(AuditEntry).where(*_conditions(wanted)).order_by(AuditEntry.id).limit(BATCH)
    last = 0
    while True:
        with store.reading() as session:
            batch = session.scalars(query.where(AuditEntry.id > last)).all()
        if not batch:
            return
        yield from (_shown(entry, redact) for entry in batch)
        last = batch[-1].id


def _conditions(wanted: Filter) -> Iterator[ColumnElement[bool]]:
    if wanted.since:
        yield AuditEntry.at >= wanted.since
    if wanted.until:
        yield AuditEntry.at < wanted.until
    if wanted.job:
        ending = AuditEntry.job.endswith(f"/{wanted.job}", autoescape=True)
        yield or_(AuditEntry.job == wanted.job, ending)
    for column, value in (
        (AuditEntry.person, wanted.person),
        (AuditEntry.action, wanted.action),
        (AuditEntry.event, wanted.event),
        (AuditEntry.request_id, wanted.request),
    ):
        if value:
            yield column == value


def _shown(entry: AuditEntry, redact: Redact) -> dict[str, Any]:
    """Redacts the entry again, because patterns may have been added since it was written."""
    return {
        "at": entry.at.isoformat(timespec="seconds"),
        "event": entry.event,
        "action": entry.action,
        "person": entry.person,
        "job": _redacted(entry.job, redact),
        "request": entry.request_id,
        "detail": _redacted_detail(entry, redact),
    }


def _redacted_detail(entry: AuditEntry, redact: Redact) -> dict[str, Any]:
    return {
        name: value if name in READ_BACK else _redacted(value, redact)
        for name, value in to_jsonable_python(entry.detail).items()
    }


def _redacted(value: Any, redact: Redact) -> Any:
    if isinstance(value, dict):
        return {redact(name): _redacted(inner, redact) for name, inner in value.items()}
    if isinstance(value, list):
        return [_redacted(inner, redact) for inner in value]
    return redact(value) if isinstance(value, str) else value
