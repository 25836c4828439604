"""What was stored of a job before: this same failure, an earlier attempt, or the job it retries."""

from __future__ import annotations

from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.db.tables import AuditEntry, Failure, Item, Trouble
from bot.model import Job
from bot.model.missing_evidence import missing_log
from knowledge.model import State

OF_JOB = select(Failure).filter_by(platform=bindparam("platform"), uid=bindparam("uid"))
KNOWN = OF_JOB.filter_by(attempt=bindparam("attempt"), trouble=bindparam("trouble"))
LATEST = OF_JOB.filter_by(is_latest=True).order_by(Failure.id.desc()).limit(1)
RETRY = (
    select(Item).filter_by(result_uid=bindparam("uid")).order_by(Item.claimed_at.desc()).limit(1)
)


@dataclass(frozen=True)
class Earlier:
    failure: Failure | None
    retry: Item | None = None
    """Set if the bot started this attempt, and so follows it to its end."""
    is_the_same: bool = False
    """It is this very failure, which was told in less detail."""


def known(session: Session, job: Job, trouble: Trouble) -> Failure | None:
    """Stored, and with all of its logs read, so that another look at it is of no use."""
    failure = stored(session, job, trouble)
    return None if failure is None or missing_log(failure.diagnosis) else failure


def stored(session: Session, job: Job, trouble: Trouble) -> Failure | None:
    identity = {"platform": job.platform, "uid": job.uid, "attempt": job.attempt}
    return session.scalar(KNOWN, {**identity, "trouble": trouble})


def is_new(session: Session, job: Job, trouble: Trouble) -> bool:
    """An attempt fails once, but it can get stuck again. So can Determined's "live" one."""
    before = stored(session, job, trouble)
    if before is None:
        return True
    if trouble is Trouble.FAILED or (latest(session, job) is before and not before.recovery):
        return False
    before.attempt += f" #{before.id}"
    session.flush()
    return True


def latest(session: Session, job: Job) -> Failure | None:
    return session.scalar(LATEST, {"platform": job.platform, "uid": job.uid})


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
    """Its end has been told, and was no failure. So someone has run the job again since."""
    told = select(AuditEntry.detail).filter_by(event="followed_up", request_id=retry.request_id)
    return any(
        detail["item"] == retry.id and detail["ending"] in ("worked", "cancelled", "lost")
        for detail in session.scalars(told)
    )


def _retry_that_started(session: Session, job: Job) -> Item | None:
    item = session.scalar(RETRY, {"uid": job.uid})
    if item is None or item.result is None or item.result.platform != job.platform:
        return None
    return None if (item.job.uid, item.job.attempt) == (job.uid, job.attempt) else item


def _came_after(failure: Failure, retry: Item) -> bool:
    is_the_one_retried = (failure.uid, failure.attempt) == (retry.job.uid, retry.job.attempt)
    return not is_the_one_retried and failure.created_at > (retry.claimed_at or failure.created_at)
