"""Periodic tasks, such as watching a platform. Each is one row, whose due time moves on."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.db import Store
from bot.db.columns import now
from bot.db.tables import InboxItem
from bot.model.events import Due

PREFIX = "chore "
ABANDONED_AFTER = timedelta(minutes=1)
IS_PERIODIC = InboxItem.id.startswith(PREFIX)


def by_id(tasks: list[Due]) -> dict[str, Due]:
    return {f"{PREFIX}{due.step} {due.id}": due for due in tasks}


def make_due(session: Session, own: dict[str, Due]) -> None:
    """Runs them all at a start, since the config may give them new times."""
    waiting = update(InboxItem).where(InboxItem.id.in_(own), InboxItem.due_at > now())
    session.execute(waiting.values(tries=InboxItem.tries + 1, due_at=now()))


def sync(store: Store, session: Session, own: dict[str, Due]) -> None:
    """Adds the rows that this replica's config needs, and deletes those that no replica runs."""
    rows = session.execute(select(InboxItem.id, InboxItem.due_at).where(IS_PERIODIC)).all()
    for id, due_at in rows:
        may_be_anothers = store.backend.is_shared and due_at > now() - ABANDONED_AFTER
        if id not in own and not may_be_anothers and store.replicas.lock(id):
            store.replicas.unlock(id)
            session.execute(delete(InboxItem).filter_by(id=id))
    # Tries are numbered from the clock, so that none is mistaken for a try at an earlier row.
    first, stored = int(now().timestamp() * 1000), {row.id for row in rows}
    session.add_all(InboxItem(id=id, event=own[id], tries=first) for id in own.keys() - stored)
