"""Deletes what is older than `retention_days`, a little at a time.

A thread goes as a whole, once nothing in it is newer than that or still under way.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, delete, exists, func, or_, select, tuple_, update
from sqlalchemy.orm import Session

from bot.db import Store
from bot.db.columns import now
from bot.db.tables import (
    Alert,
    Button,
    Failure,
    InboxItem,
    Item,
    ItemState,
    Message,
    Mute,
    OpenGroup,
    PlatformAlert,
    Request,
    RequestState,
    SavedLog,
    Table,
    Thread,
)
from bot.db.tables.history import (
    DailyCause,
    DailyError,
    LastGoodRun,
    Mark,
    NodeDay,
    NodeFailure,
    RestartedJob,
    SuccessfulRetry,
)
from bot.db.tables.watching import SavedEvidence, WatchedJob, WatchState
from bot.history.nodes import SUSPECT_FOR, WINDOW
from bot.model.events import Due

ROWS, THREADS = 500, 100
BETWEEN_BATCHES_SECONDS, BETWEEN_ROUNDS_SECONDS = 0.5, 3600
STEPS_OF_A_FAILURE = ("read_again", "ask_nodes_again", "auto_retry")
STEPS_OF_A_REQUEST = ("remind", "expire", "perform", "follow_up")
HOLDS_A_RETRY = Request.items.any(Item.slot.is_not(None))


def delete_old(store: Store, days: int) -> float:
    """Deletes one batch of what is too old, and returns the seconds until the next."""
    before = now() - timedelta(days=days)
    with store.transaction() as session:
        if _delete_batch(session, before) > 0:
            return BETWEEN_BATCHES_SECONDS
        delete_old_watch_data(session, before)
    return BETWEEN_ROUNDS_SECONDS


def delete_old_watch_data(session: Session, before: datetime) -> None:
    """Deletes old saved evidence, and the state of any platform that has not been listed since."""
    session.execute(delete(SavedEvidence).where(SavedEvidence.saved_at < before))
    is_left = func.coalesce(WatchState.listed_at, WatchState.began_at) < before
    left = select(WatchState.platform).where(is_left)
    session.execute(delete(WatchedJob).where(WatchedJob.platform.in_(left)))
    session.execute(delete(WatchState).where(is_left))


def _delete_batch(session: Session, before: datetime) -> int:
    """Returns how many rows or threads it worked on, which is 0 once nothing old is left."""
    for table, is_old in _loose_rows(before):
        if deleted := _delete_some(session, table, is_old):
            return deleted
    private = select(Message.id).where(Message.thread_id.is_(None), Message.created_at < before)
    if ids := session.scalars(private.where(Message.due_at.is_(None)).limit(ROWS)).all():
        _delete_messages(session, Message.id.in_(ids))
    elif ids := _idle_threads(session, before):
        _delete_threads(session, ids)
    return len(ids)


def _loose_rows(before: datetime) -> list[tuple[type[Table], ColumnElement[bool]]]:
    """Lists the tables with rows that belong to no thread, and when such a row is too old."""
    judged_from = (now() - WINDOW).date()
    return [
        (Failure, and_(Failure.thread_id.is_(None), Failure.created_at < before)),
        (PlatformAlert, and_(PlatformAlert.thread_id.is_(None), PlatformAlert.created_at < before)),
        (OpenGroup, OpenGroup.until < before),
        (Mute, Mute.until < before),
        (SuccessfulRetry, SuccessfulRetry.at < before),
        (DailyCause, DailyCause.day < before.date()),
        (DailyError, DailyError.day < before.date()),
        (RestartedJob, RestartedJob.day < before.date()),
        (LastGoodRun, LastGoodRun.at < before),
        (NodeDay, NodeDay.day < judged_from),
        (NodeFailure, NodeFailure.day < judged_from),
        (Mark, Mark.at < min(before, now() - SUSPECT_FOR)),
    ]


def _idle_threads(session: Session, before: datetime) -> Sequence[int]:
    awaited = _awaited(session, STEPS_OF_A_REQUEST)
    awaited_failures = [int(id) for id in _awaited(session, STEPS_OF_A_FAILURE)]
    is_fresh = or_(Failure.created_at >= before, Failure.id.in_(awaited_failures))
    is_unfinished = Item.state.in_([state for state in ItemState if not state.is_final])
    is_under_way = or_(
        Request.created_at >= before,
        Request.state == RequestState.OPEN,
        Request.id.in_(awaited),
        Request.items.any(or_(is_unfinished, Item.id.in_(awaited))),
    )
    messages = exists().where(Message.thread_id == Thread.id)
    failures = exists().where(Failure.thread_id == Thread.id)
    requests = exists().where(Request.thread_id == Thread.id)
    query = select(Thread.id).where(
        Thread.created_at < before,
        or_(messages, failures, ~requests.where(HOLDS_A_RETRY)),
        ~messages.where(or_(Message.created_at >= before, Message.due_at.is_not(None))),
        ~failures.where(is_fresh),
        ~exists().where(Alert.thread_id == Thread.id, Failure.alert_id == Alert.id, is_fresh),
        ~requests.where(is_under_way),
    )
    return session.scalars(query.order_by(Thread.created_at).limit(THREADS)).all()


def _awaited(session: Session, steps: Sequence[str]) -> list[str]:
    """Returns the ids of the rows for which one of these steps is queued."""
    events = session.scalars(select(InboxItem.event).where(InboxItem.caused_by.is_not(None)))
    return [event.id for event in events if isinstance(event, Due) and event.step in steps]


def _delete_threads(session: Session, ids: Sequence[int]) -> None:
    alerts = select(Alert.id).where(Alert.thread_id.in_(ids))
    for is_theirs in (Failure.thread_id.in_(ids), Failure.alert_id.in_(alerts)):
        if _delete_some(session, Failure, is_theirs) == ROWS:
            return
    session.execute(delete(OpenGroup).where(OpenGroup.alert_id.in_(alerts)))
    session.execute(delete(Alert).where(Alert.thread_id.in_(ids)))
    session.execute(delete(PlatformAlert).where(PlatformAlert.thread_id.in_(ids)))
    _delete_messages(session, Message.thread_id.in_(ids))
    _delete_requests(session, ids)
    has_request = exists().where(Request.thread_id == Thread.id)
    session.execute(delete(Thread).where(Thread.id.in_(ids), ~has_request))


def _delete_requests(session: Session, thread_ids: Sequence[int]) -> None:
    """A request that made a retry stays, without evidence, to prevent the same retry again."""
    requests = select(Request.id).where(Request.thread_id.in_(thread_ids))
    is_theirs = Item.request_id.in_(requests)
    session.execute(delete(SavedLog).where(SavedLog.item_id.in_(select(Item.id).where(is_theirs))))
    session.execute(update(Item).where(is_theirs).values(diagnosis=None, has_saved_logs=False))
    spent = session.scalars(requests.where(~HOLDS_A_RETRY)).all()
    session.execute(delete(Item).where(Item.request_id.in_(spent)))
    session.execute(delete(Request).where(Request.id.in_(spent)))


def _delete_messages(session: Session, which: ColumnElement[bool]) -> None:
    session.execute(delete(Button).where(Button.message_id.in_(select(Message.id).where(which))))
    session.execute(delete(Message).where(which))


def _delete_some(session: Session, table: type[Table], which: ColumnElement[bool]) -> int:
    key = list(table.__table__.primary_key)
    some = select(*key).where(which).limit(ROWS).correlate(None)
    return session.connection().execute(delete(table).where(tuple_(*key).in_(some))).rowcount
