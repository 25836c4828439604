"""One failure under two names: an array and its tasks, or a job and a report that lacked proof."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import and_, bindparam, or_, select
from sqlalchemy.orm import Session

from bot.history.replacements import was_replaced
from bot.store.columns import now
from bot.store.tables import Failure, Trouble
from bot.store.tables.history import Mark

DAY = timedelta(days=1)
SOON = timedelta(hours=1)
MARKED_AT = select(Mark.at).filter_by(key=bindparam("key"))
STAND_IN = (
    select(Failure)
    .filter_by(trouble=Trouble.FAILED, is_latest=True, recovery=None)
    .where(
        Failure.created_at > bindparam("since"),
        or_(
            Failure.address.in_(bindparam("unverified")),
            and_(Failure.address == bindparam("whole"), Failure.signature == bindparam("alike")),
        ),
    )
    .order_by(Failure.id.desc())
    .limit(1)
)


def adds_nothing(session: Session, failure: Failure) -> bool:
    """Whether its parts have been told, or the platform's own record of it."""
    if failure.trouble is not Trouble.FAILED:
        return False
    if failure.platform:
        at = session.scalar(MARKED_AT, {"key": _parts_key(failure, failure.job.id)})
        return at is not None and at > now() - DAY
    # A sender's name for a job may be any platform's, so the error has to agree as well.
    confirmed = select(Failure.id).where(
        Failure.signature == failure.signature,
        Failure.created_at > now() - SOON,
        Failure.trouble == Trouble.FAILED,
        Failure.platform != "",
        ("/" + Failure.address).endswith(failure.address, autoescape=True),
    )
    return session.scalar(confirmed.limit(1)) is not None


def stand_in(session: Session, failure: Failure) -> Failure | None:
    """What was told in its place: the array as a whole, or an unverified report."""
    job = failure.job
    if failure.trouble is not Trouble.FAILED or not job.platform:
        return None
    wanted = {
        "since": max(now() - DAY, job.submitted_at or now() - DAY),
        "unverified": [f"/{job.id}", f"/{job.address}"],
        "whole": None if job.family in (None, job.id) else f"{job.platform}/{job.family}",
        "alike": failure.signature,
    }
    found = session.scalar(STAND_IN, wanted)
    # It stands for one failure only.
    return None if found is None or was_replaced(session, found) else found


def note(session: Session, failure: Failure) -> None:
    family = failure.job.family
    if family and family != failure.job.id and failure.trouble is Trouble.FAILED:
        session.merge(Mark(key=_parts_key(failure, family), at=now()))


def _parts_key(failure: Failure, family: str) -> str:
    return f"parts {failure.platform} {family} {failure.signature}"
