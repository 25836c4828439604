"""Answers GET /metrics."""

from __future__ import annotations

from prometheus_client import generate_latest
from sqlalchemy import func, select

from bot.db import Store
from bot.db.columns import now
from bot.db.tables import InboxItem, Message
from bot.errors import DatabaseDown
from bot.metrics import QUEUE_DEPTH, REGISTRY


def scrape(store: Store) -> bytes:
    waiting = {"inbox": InboxItem.due_at <= now(), "outbox": Message.due_at.is_not(None)}
    try:
        with store.reading() as session:
            for queue, condition in waiting.items():
                count = session.scalars(select(func.count()).where(condition)).one()
                QUEUE_DEPTH.labels(queue).set(count)
    except DatabaseDown:
        QUEUE_DEPTH.clear()  # no figure is better than an old one
    return generate_latest(REGISTRY)
