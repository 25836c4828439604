"""Whether a failure has happened before, and what fixed it then."""

from __future__ import annotations

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from bot.db.tables import Failure, Item, Thread
from bot.db.tables.history import Cure, Occurrence
from bot.model import Job, with_privacy
from bot.model.fingerprint import signature
from bot.model.fingerprint.occasions import batch_of, is_recognisable
from bot.model.precedents import MOST_COUNTED, Earlier, Precedents, WorkingRetry, has_same_owner
from knowledge.model import Diagnosis

CURES_READ = 5


def note(session: Session, failure: Failure) -> None:
    if not is_recognisable(failure.diagnosis):
        return
    kind, batch = failure.signature, batch_of(failure.job)
    if not session.scalar(select(Occurrence.at).filter_by(signature=kind, batch=batch).limit(1)):
        at = failure.created_at
        session.add(Occurrence(failure_id=failure.id, signature=kind, batch=batch, at=at))


def forget(session: Session, failure: Failure) -> None:
    session.execute(delete(Occurrence).where(Occurrence.failure_id == failure.id))


def note_cure(session: Session, item: Item) -> None:
    if item.diagnosis and is_recognisable(item.diagnosis):
        cure = Cure(signature=signature(item.diagnosis, item.job), batch=batch_of(item.job))
        cure.job = with_privacy(item.job, item.diagnosis)
        cure.plan, cure.thread_id = item.plan, item.request.thread_id
        session.add(cure)


def precedents(session: Session, job: Job, diagnosis: Diagnosis) -> Precedents:
    if not is_recognisable(diagnosis):
        return Precedents([], None)
    kind = signature(diagnosis, job)
    return Precedents(_occurrences(session, job, kind), _working_retry(session, job, kind))


def _occurrences(session: Session, job: Job, kind: str) -> list[Earlier]:
    """The newest first."""
    own = session.scalars(
        select(Failure).where(
            Failure.platform == job.platform, Failure.uid == job.uid, Failure.attempt == job.attempt
        )
    ).all()
    query = (
        select(Failure.address, Occurrence.at, Thread, Failure.cause, Failure.recovery)
        .select_from(Occurrence)
        .join(Failure, Failure.id == Occurrence.failure_id)
        .outerjoin(Thread, Thread.id == Failure.thread_id)
        .where(Occurrence.signature == kind, Occurrence.batch != batch_of(job))
    )
    for failure in (each for each in own if each.signature == kind):
        query = query.where(Occurrence.at < failure.created_at)
        if alert := failure.alert:
            # The time lets the index skip a storm; the id rules out its first job too.
            is_elsewhere = or_(Failure.alert_id.is_(None), Failure.alert_id != alert.id)
            query = query.where(Occurrence.at < alert.created_at, is_elsewhere)
    rows = session.execute(query.order_by(Occurrence.at.desc()).limit(MOST_COUNTED + 1))
    return [Earlier(address, at, _place(thread), *rest) for address, at, thread, *rest in rows]


def _working_retry(session: Session, job: Job, kind: str) -> WorkingRetry | None:
    """Of the latest few, one of this owner's jobs is the most likely to apply."""
    query = select(Cure).where(Cure.signature == kind, Cure.batch != batch_of(job))
    cures = session.scalars(query.order_by(Cure.at.desc()).limit(CURES_READ)).all()
    if not cures:
        return None
    cure = max(cures, key=lambda cure: has_same_owner(cure.job, job))
    thread = session.get(Thread, cure.thread_id) if cure.thread_id else None
    return WorkingRetry(Earlier(cure.job.address, cure.at, _place(thread)), cure.job, cure.plan)


def _place(thread: Thread | None) -> tuple[str, str] | None:
    return (thread.channel, thread.ts) if thread and thread.ts and not thread.is_direct else None
