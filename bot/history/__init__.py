"""Keeps track of what no single log shows: repeats, suspect nodes, and what failures cost."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.db.columns import now
from bot.db.tables import Failure, Trouble
from bot.history import nodes, repeats, restarts, totals
from bot.model import Job
from bot.model.fingerprint import signature
from knowledge.model import Cause, Diagnosis, State


def remember_failure(session: Session, failure: Failure) -> None:
    """Call this once for each stored failure."""
    session.flush()
    repeats.add(session, failure)
    if failure.trouble is Trouble.FAILED:
        if corrected := _unreported(session, failure.job):
            failure.cause = corrected.cause
            _delete(session, corrected)
        totals.count(session, failure, 1)
        nodes.blame(session, failure)
        if failure.job.state is State.SUCCEEDED:  # it did not recover after all
            restarts.remove(session, failure.job)


def remove_failure(session: Session, failure: Failure) -> None:
    """Stops counting a failure, because another record of it has taken its place."""
    totals.count(session, failure, -1)
    nodes.remove_blame(session, failure)
    repeats.remove(session, failure)


def correct(session: Session, failure: Failure, cause: Cause) -> None:
    """Counts the failure under the cause that a person has given."""
    if failure.trouble is not Trouble.FAILED:
        failure.cause = cause.value
        return
    if failure.is_unreported and cause is failure.diagnosis.cause:
        _delete(session, failure)
        return
    totals.count(session, failure, -1)
    nodes.remove_blame(session, failure)
    failure.cause = cause.value
    totals.count(session, failure, 1)
    nodes.blame(session, failure)


def add_unreported(session: Session, job: Job, diagnosis: Diagnosis, cause: Cause) -> None:
    """Counts a corrected failure that the bot knows only because someone asked about the job."""
    failure = Failure(
        platform=job.platform,
        uid=job.uid,
        attempt=job.attempt + Failure.UNREPORTED,
        address=job.address,
        owner=job.owner.account if job.owner else None,
        cause=cause.value,
        signature=signature(diagnosis, job),
        job=job,
        diagnosis=diagnosis,
        is_latest=False,
        created_at=now(),
    )
    session.add(failure)
    session.flush()
    totals.count(session, failure, 1)


def _unreported(session: Session, job: Job) -> Failure | None:
    query = select(Failure).filter_by(platform=job.platform, uid=job.uid)
    return session.scalar(query.filter_by(attempt=job.attempt + Failure.UNREPORTED))


def _delete(session: Session, failure: Failure) -> None:
    remove_failure(session, failure)
    session.delete(failure)
