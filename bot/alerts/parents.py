"""Keeps an alert's top-level message, and its list of jobs, in line with what is stored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import Session

from bot.alerts.group_keys import keys_of
from bot.context import Context
from bot.db.tables import Alert, Failure, Priority
from bot.model import wording
from bot.queue.task import Task
from bot.slack import outbox
from bot.slack.blocks import Block, Content, notice, paragraph
from bot.slack.messages import groups
from knowledge.model import Cause

MOST_ATTEMPTS_POSTED = 4


def redraw(session: Session, alert: Alert, changed: Failure, is_last: bool = False) -> None:
    shows_job_text = alert.thread.shows_job_text
    if alert.count == 1:
        parent = groups.single(changed, alert.mentioned, shows_job_text)
        outbox.rewrite(session, alert.parent_id, parent)
        return
    shared = [key for key in keys_of(changed) if key.value in alert.bonds]
    is_alike = not all(key.startswith("node ") for key in alert.bonds)
    confirmed = exists().where(Failure.alert_id == alert.id, Failure.platform != "")
    is_verified = bool(changed.platform or session.scalar(select(confirmed)))
    parent = groups.several(
        alert, changed, shared[0].place if shared else "", is_alike, is_verified
    )
    # Reading every member for each one that joins would make a burst take quadratic time.
    corrections = alert.parent.blocks[1:]
    if alert.count == 2 or (not is_last and (corrections or is_corrected(changed))):
        corrections = _corrections(members(session, alert, 0, alert.count))
    parent = replace(parent, blocks=[*parent.blocks, *corrections])
    outbox.rewrite(session, alert.parent_id, parent, Priority.COUNT)
    if not (is_last and alert.count > groups.ROWS + 1):
        _redraw_list(session, alert, changed)


def after_a_correction(context: Context, task: Task, failure_id: str) -> None:
    with task.finishing() as session:
        failure = session.get(Failure, int(failure_id))
        if failure and failure.alert and failure.is_latest:
            redraw(session, failure.alert, failure)


def is_corrected(failure: Failure) -> bool:
    """Returns whether a person has given another cause than the bot found."""
    return failure.cause != failure.diagnosis.cause


def resolve(session: Session, failure: Failure, how: str, posts_reply: bool) -> None:
    failure.recovery, alert = how, failure.alert
    if alert is None:
        return
    alert.recovered += 1
    redraw(session, alert, failure)
    if posts_reply and alert.count == 1:
        content = groups.recovery(failure, alert.thread.shows_job_text)
        outbox.post(session, alert.thread, content, Priority.REPLY)


def is_full(session: Session, alert: Alert) -> bool:
    """Returns whether the thread has told of the same job so often that more would be noise."""
    posted = session.scalar(select(func.count()).where(Failure.alert_id == alert.id)) or 0
    return posted > MOST_ATTEMPTS_POSTED


def remove(session: Session, alert: Alert, gone: Failure, owners: list[str], why: Content) -> None:
    """Takes a failure that has left the alert off the alert's messages."""
    alert.count -= 1
    rest = members(session, alert, 0, groups.ROWS + 1)
    if not rest:
        alert.bonds = []
        outbox.rewrite(session, alert.parent_id, notice(groups.ALL_MOVED) if alert.list_id else why)
        if alert.list_id:
            outbox.rewrite(session, alert.list_id, notice(groups.ALL_MOVED))
        return
    theirs = exists().where(Failure.alert_id == alert.id, Failure.owner == gone.owner)
    if not session.scalar(select(theirs)):
        alert.mentioned = [user for user in alert.mentioned if user not in owners]
    redraw(session, alert, rest[0])
    if alert.count == 1:
        _redraw_list(session, alert, rest[0])


def members(
    session: Session, alert: Alert, start: int, most: int, *first: ColumnElement[bool]
) -> Sequence[Failure]:
    query = select(Failure).filter_by(alert_id=alert.id, is_latest=True)
    order = [*(condition.is_(True).desc() for condition in first), Failure.id]
    return session.scalars(query.order_by(*order).offset(start).limit(most)).all()


def _corrections(failures: Sequence[Failure]) -> list[Block]:
    """A correction is about one job, so a group's headline keeps its cause and counts them."""
    counts = Counter(Cause(each.cause) for each in failures if is_corrected(each))
    causes = (f"{wording.CAUSES[each]} ({wording.count(n, 'job')})" for each, n in counts.items())
    return [paragraph(f"Corrected: {', '.join(causes)}")] if counts else []


def _redraw_list(session: Session, alert: Alert, changed: Failure) -> None:
    """The list shows only the first few jobs, so most failures of a burst leave it unchanged."""
    listed = members(session, alert, 0, groups.ROWS + 1)
    if changed not in listed:
        return
    content = groups.first_jobs(alert, listed)
    if alert.list_id is None:
        alert.list_id = outbox.post(session, alert.thread, content, Priority.REPLY).id
    else:
        outbox.rewrite(session, alert.list_id, content, Priority.COUNT)
