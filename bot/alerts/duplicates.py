"""Detects one failure under two names: an array and its tasks, or a job and a report of it."""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import ColumnElement, and_, or_, select, true
from sqlalchemy.orm import Session

from bot.alerts import attempts
from bot.db.columns import now
from bot.db.tables import Failure, Trouble
from bot.db.tables.history import Mark
from bot.jobs.reported import NOTE
from bot.model import Job
from bot.model.fingerprint import shows_no_error
from knowledge.model import Diagnosis

DAY = timedelta(days=1)
SOON = timedelta(hours=1)


def is_duplicate(session: Session, failure: Failure) -> bool:
    """Returns whether an array's tasks, or the job that a report is about, are stored already."""
    if failure.trouble is not Trouble.FAILED:
        return False
    if failure.platform:
        at = session.scalar(select(Mark.at).filter_by(key=_parts_key(failure, failure.job.id)))
        return at is not None and at > now() - DAY
    # A sender's name for a job may be any platform's, so the error has to agree as well.
    confirmed = select(Failure.id).where(
        Failure.signature == failure.signature,
        Failure.created_at > now() - SOON,
        Failure.trouble == Trouble.FAILED,
        Failure.platform != "",
        ("/" + Failure.address).endswith(failure.address, autoescape=True),
        _may_be_of(failure.job),
    )
    return session.scalar(confirmed.limit(1)) is not None


def provisional(session: Session, failure: Failure) -> Failure | None:
    """Returns the record that this failure replaces: its whole array, or an unverified report."""
    if failure.trouble is not Trouble.FAILED:
        return None
    return _find_provisional(session, failure.job, failure.signature)


def with_reported_cause(session: Session, job: Job, found: Diagnosis) -> Diagnosis:
    """A platform's record that shows no error must not undo what a sent log showed."""
    reported = _find_provisional(session, job, None) if shows_no_error(found) else None
    if reported is None or shows_no_error(reported.diagnosis) or attempts.latest(session, job):
        return found
    return replace(reported.diagnosis, gaps=(*found.gaps, NOTE), is_private=found.is_private)


def mark_replaced(session: Session, failure: Failure) -> None:
    session.add(Mark(key=_replaced_key(failure)))


def was_replaced(session: Session, failure: Failure) -> bool:
    return session.get(Mark, _replaced_key(failure)) is not None


def mark_array_task(session: Session, failure: Failure) -> None:
    family = failure.job.family
    if family and family != failure.job.id and failure.trouble is Trouble.FAILED:
        session.merge(Mark(key=_parts_key(failure, family), at=now()))


def _find_provisional(session: Session, job: Job, signature: str | None) -> Failure | None:
    if not job.platform:
        return None
    array = None if job.family in (None, job.id) else f"{job.platform}/{job.family}"
    is_its_array = and_(Failure.address == array, Failure.signature == signature)
    query = select(Failure).where(
        Failure.created_at > max(now() - DAY, job.submitted_at or now() - DAY),
        or_(Failure.address.in_([f"/{job.id}", f"/{job.address}"]), is_its_array),
        _may_be_of(job),
    )
    unresolved = query.filter_by(trouble=Trouble.FAILED, is_latest=True, recovery=None)
    found = session.scalar(unresolved.order_by(Failure.id.desc()).limit(1))
    # Only one failure can replace it.
    return None if found is None or was_replaced(session, found) else found


def _may_be_of(job: Job) -> ColumnElement[bool]:
    """Two people can each have a job called `train`."""
    if job.owner is None:
        return true()
    return or_(Failure.owner.is_(None), Failure.owner == job.owner.account)


def _parts_key(failure: Failure, family: str) -> str:
    return f"parts {failure.platform} {family} {failure.signature}"


def _replaced_key(failure: Failure) -> str:
    return f"replaced {failure.address} {failure.created_at.isoformat()}"
