"""Credits a cancel to the request behind it, since a platform sees only the bot's account."""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.db import Store
from bot.db.columns import now
from bot.db.tables import Action, Item, ItemState, Request
from bot.model import Job
from knowledge.model import Evidence, Fact, State

_CLOCK_SKEW = timedelta(minutes=2)
_LONGEST_STOP = timedelta(hours=1)
_WHO_CANCELLED = ("cancelled_by", "cancelled_by_system")


def request_behind(session: Session, job: Job) -> Request | None:
    """Returns the request that cancelled this job, or the array that it is a task of."""
    if job.state is not State.CANCELLED:
        return None
    ended_at = job.ended_at or now()
    sent = (
        select(Item)
        .join(Item.request)
        .where(
            Request.action.in_((Action.CANCEL, Action.CLEANUP)),
            Request.decided_at.between(ended_at - _LONGEST_STOP, ended_at + _CLOCK_SKEW),
            Item.claimed_at.is_not(None),
            Item.state != ItemState.SKIPPED,
        )
        .order_by(Item.claimed_at)
    )
    return next((item.request for item in session.scalars(sent) if _covers(item, job)), None)


def with_request(store: Store, job: Job, evidence: Evidence) -> Evidence:
    with store.reading() as session:
        if request_behind(session, job) is None:
            return evidence
    facts = (fact for fact in evidence.facts if fact.name not in _WHO_CANCELLED)
    by_request = Fact("cancelled_by", "a request in Slack", "the audit trail")
    return replace(evidence, facts=(*facts, by_request))


def _covers(item: Item, job: Job) -> bool:
    target = item.job
    if target.platform != job.platform:
        return False
    if target.id != job.family:
        return (target.uid, target.attempt) == (job.uid, job.attempt)
    # Someone else may have cancelled this task just before.
    assert item.claimed_at is not None
    return job.ended_at is None or job.ended_at >= item.claimed_at - timedelta(seconds=5)
