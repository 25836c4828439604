"""Finds what is stored about a job: this failure, an earlier attempt, or the job it retries."""

from __future__ import annotations

from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.db.tables import AuditEntry, Failure, Item, Trouble
from bot.model import Job
from bot.model.missing_evidence import missing_log
from knowledge.model import State

_KEY = ("platform", "uid", "attempt", "trouble")
# It runs three times for each failure, and building it takes as long as running it.
_STORED = select(Failure).filter_by(**{name: bindparam(name) for name in _KEY})


@dataclass(frozen=True)
class Earlier:
    failure: Failure | None
    retry: Item | None = None
    """This is set if the bot started the attempt, and so follows it to its end."""
    is_provisional: bool = False
    """The earlier record is of this very failure, in less detail."""


def is_fully_read(session: Session, job: Job) -> bool:
    """Returns whether the job's failure is stored, with none of its logs missing."""
    failure = stored(session, job, Trouble.FAILED)
    return failure is not None and not missing_log(failure.diagnosis)


def stored(session: Session, job: Job, trouble: Trouble) -> Failure | None:
    key = {"platform": job.platform, "uid": job.uid, "attempt": job.attempt, "trouble": trouble}
    return session.scalar(_STORED, key)


def can_recur(session: Session, job: Job, before: Failure) -> bool:
    """An attempt fails once, but it can get stuck again. So can Determined's "live" attempt."""
    if before.trouble is Trouble.FAILED:
        return False
    return latest(session, job) is not before or bool(before.recovery)


def set_aside(session: Session, failure: Failure) -> None:
    """Frees the failure's unique key, so that the same attempt can be stored again."""
    failure.attempt += f" #{failure.id}"
    session.flush()


def latest(session: Session, job: Job) -> Failure | None:
    query = select(Failure).filter_by(platform=job.platform, uid=job.uid, is_latest=True)
    return session.scalar(query.order_by(Failure.id.desc()).limit(1))


def awaits_recovery(session: Session, address: str) -> bool:
    query = select(Failure.id).filter_by(address=address, recovery=None, is_latest=True)
    return session.scalar(query.limit(1)) is not None


def earlier(session: Session, job: Job, trouble: Trouble = Trouble.FAILED) -> Earlier:
    own, retry = latest(session, job), _retry_that_started(session, job)
    if own and own.trouble not in (Trouble.FAILED, trouble) and own.recovery:
        own = None  # a long wait is no part of a failure days later
    if retry is None or (own and own.trouble is Trouble.FAILED and _came_after(own, retry)):
        return Earlier(own)
    before = own or latest(session, retry.job)
    if job.state is not State.SUCCEEDED and _is_over(session, retry):
        return Earlier(before)
    return Earlier(before, retry)


def _is_over(session: Session, retry: Item) -> bool:
    """Returns whether the retry ended without failing, so a new failure is a later run's."""
    query = select(AuditEntry.detail).filter_by(event="followed_up", request_id=retry.request_id)
    return any(
        detail["item"] == retry.id and detail["ending"] in ("worked", "cancelled", "lost")
        for detail in session.scalars(query)
    )


def _retry_that_started(session: Session, job: Job) -> Item | None:
    query = select(Item).filter_by(result_uid=job.uid).order_by(Item.claimed_at.desc())
    item = session.scalar(query.limit(1))
    if item is None or item.result is None or item.result.platform != job.platform:
        return None
    return None if (item.job.uid, item.job.attempt) == (job.uid, job.attempt) else item


def _came_after(failure: Failure, retry: Item) -> bool:
    is_the_one_retried = (failure.uid, failure.attempt) == (retry.job.uid, retry.job.attempt)
    return not is_the_one_retried and failure.created_at > (retry.claimed_at or failure.created_at)
