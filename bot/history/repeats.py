"""Finds out whether a failure has happened before, and what fixed it then."""

from __future__ import annotations

from dataclasses import replace

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from bot.db.tables import Failure, Item, Thread
from bot.db.tables.history import Occurrence, SuccessfulRetry
from bot.model import Job, with_privacy
from bot.model.fingerprint import batch_of, is_recognisable, signature
from bot.model.precedents import MOST_COUNTED, Earlier, Precedents, WorkingRetry, has_same_owner
from knowledge.model import Diagnosis

RETRIES_READ = 5


def add(session: Session, failure: Failure) -> None:
    if not is_recognisable(failure.diagnosis):
        return
    key = {"signature": failure.signature, "batch": batch_of(failure.job)}
    if not session.scalar(select(Occurrence.at).filter_by(**key).limit(1)):
        session.add(Occurrence(failure_id=failure.id, at=failure.created_at, **key))


def remove(session: Session, failure: Failure) -> None:
    session.execute(delete(Occurrence).where(Occurrence.failure_id == failure.id))


def add_successful_retry(session: Session, item: Item) -> None:
    if item.diagnosis and is_recognisable(item.diagnosis):
        retry = SuccessfulRetry(
            signature=signature(item.diagnosis, item.job), batch=batch_of(item.job)
        )
        retry.job = with_privacy(item.job, item.diagnosis)
        retry.plan, retry.thread_id = item.plan, item.request.thread_id
        session.add(retry)


def precedents(session: Session, job: Job, diagnosis: Diagnosis) -> Precedents:
    if not is_recognisable(diagnosis):
        return Precedents([], None)
    fingerprint = signature(diagnosis, job)
    earlier = _occurrences(session, job, fingerprint)
    return Precedents(earlier, _working_retry(session, job, fingerprint))


def _occurrences(session: Session, job: Job, fingerprint: str) -> list[Earlier]:
    """Returns the earlier failures with this fingerprint, newest first."""
    own = select(Failure).filter_by(platform=job.platform, uid=job.uid, attempt=job.attempt)
    query = (
        select(Occurrence.at, Thread, Failure)
        .select_from(Occurrence)
        .join(Failure, Failure.id == Occurrence.failure_id)
        .outerjoin(Thread, Thread.id == Failure.thread_id)
        .where(Occurrence.signature == fingerprint, Occurrence.batch.not_in(_own_batches(job)))
    )
    if job.family and job.family != job.id:
        query = query.where(Failure.address != f"{job.platform}/{job.family}")
    for failure in session.scalars(own.filter_by(signature=fingerprint)):
        query = query.where(Occurrence.at < failure.created_at)
        if alert := failure.alert:
            # The time lets the index skip a burst; the id rules out its first job too.
            is_elsewhere = or_(Failure.alert_id.is_(None), Failure.alert_id != alert.id)
            query = query.where(Occurrence.at < alert.created_at, is_elsewhere)
    rows = session.execute(query.order_by(Occurrence.at.desc()).limit(MOST_COUNTED + 1))
    return [
        Earlier(failure.address, at, _place(thread), _correction(failure), failure.recovery)
        for at, thread, failure in rows
    ]


def _own_batches(job: Job) -> list[str]:
    """If the job is a whole array, its tasks name it as their family."""
    return [batch_of(job), batch_of(replace(job, family=job.id))]


def _correction(failure: Failure) -> str | None:
    """An earlier release may have given the same error another cause, which is no correction."""
    return None if failure.cause == failure.diagnosis.cause else failure.cause


def _working_retry(session: Session, job: Job, fingerprint: str) -> WorkingRetry | None:
    """Of the latest few retries that worked, one by the same owner is likeliest to apply."""
    query = select(SuccessfulRetry).where(
        SuccessfulRetry.signature == fingerprint, SuccessfulRetry.batch.not_in(_own_batches(job))
    )
    retries = session.scalars(query.order_by(SuccessfulRetry.at.desc()).limit(RETRIES_READ)).all()
    if not retries:
        return None
    retry = max(retries, key=lambda retry: has_same_owner(retry.job, job))
    thread = session.get(Thread, retry.thread_id) if retry.thread_id else None
    return WorkingRetry(Earlier(retry.job.address, retry.at, _place(thread)), retry.job, retry.plan)


def _place(thread: Thread | None) -> tuple[str, str] | None:
    return (thread.channel, thread.ts) if thread and thread.ts and not thread.is_direct else None
