"""Recomputes the stored fingerprints when a release changes what counts as the same failure."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.alerts import grouping
from bot.alerts.duplicates import DAY, mark_array_task, was_replaced
from bot.alerts.group_keys import keys_of
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Action, Failure, Item, Trouble
from bot.db.tables.history import Mark, SuccessfulRetry
from bot.history import repeats, totals
from bot.model.events import Due
from bot.model.fingerprint import signature
from bot.queue.task import Task

PERIODIC = Due("refile", "4")
"""Raise this number whenever `signature` changes."""
STEP = "refile_before"
ROWS = 100
PAUSE = timedelta(seconds=0.5)
RENEW_SECONDS = 24 * 3600


def begin(context: Context, task: Task, version: str) -> None:
    """Starts once for each version. The mark is renewed daily, or retention would delete it."""
    with task.repeating(RENEW_SECONDS) as session:
        key = f"{PERIODIC.step} {version}"
        if session.get(Mark, key) is None:
            _update_retries(session)
            _update_batch(task, session, None)
        session.merge(Mark(key=key, at=now()))


def next_batch(context: Context, task: Task, before: str) -> None:
    with task.finishing() as session:
        _update_batch(task, session, int(before))


def _update_batch(task: Task, session: Session, before: int | None) -> None:
    """The newest failures go first, since they are the likeliest to come again."""
    query = select(Failure).order_by(Failure.id.desc()).limit(ROWS)
    failures = session.scalars(query.where(Failure.id < before) if before else query).all()
    for failure in failures:
        if (new := signature(failure.diagnosis, failure.job)) != failure.signature:
            _update(session, failure, new)
    if len(failures) == ROWS:
        task.add_next(session, Due(STEP, str(failures[-1].id)), PAUSE)


def _update(session: Session, failure: Failure, new: str) -> None:
    is_counted = not was_replaced(session, failure)
    is_an_ending = is_counted and failure.trouble is Trouble.FAILED
    if is_an_ending:
        totals.count_error(session, failure, -1)
    repeats.remove(session, failure)
    old_keys, failure.signature = keys_of(failure), new
    if failure.alert:
        grouping.rename(session, failure.alert, zip(old_keys, keys_of(failure), strict=True))
    if failure.created_at > now() - DAY:
        mark_array_task(session, failure)
    if is_counted:
        repeats.add(session, failure)
    if is_an_ending:
        totals.count_error(session, failure, 1)


def _update_retries(session: Session) -> None:
    for retry in session.scalars(select(SuccessfulRetry)).all():
        item = session.scalar(select(Item).filter_by(slot=Action.RETRY.slot(retry.job)))
        if item and item.diagnosis:
            retry.signature = signature(item.diagnosis, item.job)
