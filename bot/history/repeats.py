"""Whether a failure has happened before, and what fixed it then."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, or_, select
from sqlalchemy.orm import Session

from bot import people, wording
from bot.config import Config
from bot.history.sameness import batch_of, is_recognisable
from bot.likeness import signature
from bot.model import Job
from bot.slack.blocks import Block, Bold, Link, Part, one_line, paragraph
from bot.slack.groups import FAILED_SINCE, GIVEN_UP
from bot.store.columns import now
from bot.store.tables import Failure, Item, Thread
from bot.store.tables.history import Cure, Occurrence
from bot.turn import Services
from knowledge.model import Cause, Diagnosis

MOST_COUNTED = 20
CURES_READ = 5
CHANGES_SHOWN = 2
NOTED = (
    select(Occurrence.at).filter_by(signature=bindparam("kind"), batch=bindparam("batch")).limit(1)
)


class Earlier(NamedTuple):
    address: str
    at: datetime
    batch: str
    cause: str | None
    recovery: str | None
    thread: Thread | None


def note(session: Session, failure: Failure) -> None:
    if not is_recognisable(failure.diagnosis):
        return
    kind, batch = failure.signature, batch_of(failure.job)
    if not session.scalar(NOTED, {"kind": kind, "batch": batch}):
        at = failure.created_at
        session.add(Occurrence(failure_id=failure.id, signature=kind, batch=batch, at=at))


def forget(session: Session, failure: Failure) -> None:
    session.execute(delete(Occurrence).where(Occurrence.failure_id == failure.id))


def note_cure(session: Session, item: Item) -> None:
    if item.diagnosis and is_recognisable(item.diagnosis):
        cure = Cure(signature=signature(item.diagnosis, item.job), batch=batch_of(item.job))
        cure.job = people.with_privacy(item.job, item.diagnosis)
        cure.plan, cure.thread_id = item.plan, item.request.thread_id
        session.add(cure)


def seen_before(bot: Services, session: Session, job: Job, diagnosis: Diagnosis) -> list[Block]:
    if not is_recognisable(diagnosis):
        return []
    kind = signature(diagnosis, job)
    earlier, cure = _occurrences(session, job, kind), _cure(session, job, kind)
    fix: list[Part] = []
    no_fix = (None, GIVEN_UP, FAILED_SINCE)
    recovered = next((each for each in earlier if each.recovery not in no_fix), None)
    if cure:
        thread = session.get(Thread, cure.thread_id) if cure.thread_id else None
        cured = Earlier(cure.job.address, cure.at, cure.batch, None, None, thread)
        earlier = earlier or [cured]
        fix = [_named(bot, cured), f" {_remedy(cure, job, bot.config)}."]
    elif recovered:
        fix = [_named(bot, recovered), f" {one_line(recovered.recovery or '', 100)}."]
    if not earlier:
        return []
    parts = [*_summary(bot, earlier), _correction(earlier, diagnosis)]
    return [paragraph(*parts, "\n" if fix else "", *fix)]


def _occurrences(session: Session, job: Job, kind: str) -> list[Earlier]:
    """The newest first."""
    own = session.scalars(
        select(Failure).where(
            Failure.platform == job.platform, Failure.uid == job.uid, Failure.attempt == job.attempt
        )
    ).all()
    query = (
        select(
            *(Failure.address, Occurrence.at, Occurrence.batch, Failure.cause, Failure.recovery),
            Thread,
        )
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
    return [Earlier(*row) for row in rows]


def _cure(session: Session, job: Job, kind: str) -> Cure | None:
    """Of the latest few, one of this owner's jobs is the most likely to apply."""
    query = select(Cure).where(Cure.signature == kind, Cure.batch != batch_of(job))
    cures = session.scalars(query.order_by(Cure.at.desc()).limit(CURES_READ)).all()
    return max(cures, key=lambda cure: _has_same_owner(cure.job, job), default=None)


def _summary(bot: Services, earlier: Sequence[Earlier]) -> list[Part]:
    shown = next((each for each in earlier if _link(bot, each)), earlier[0])
    ago = f", {wording.duration(now() - shown.at)} ago."
    if len(earlier) == 1:
        return [Bold("Seen before"), " in ", _named(bot, shown), ago]
    times = f"more than {MOST_COUNTED}" if len(earlier) > MOST_COUNTED else len(earlier)
    which = "most recently" if shown is earlier[0] else "such as"
    return [Bold("Seen before"), f" {times} times, {which} in ", _named(bot, shown), ago]


def _correction(earlier: Sequence[Earlier], diagnosis: Diagnosis) -> str:
    causes = (each.cause for each in earlier if each.cause not in (None, diagnosis.cause))
    cause = next(causes, None)
    return f" Someone gave the real cause then as: {wording.CAUSES[Cause(cause)]}." if cause else ""


def _remedy(cure: Cure, job: Job, config: Config) -> str:
    """The values that changed are the other job's text, and this job's owner may be the reader."""
    if cure.plan.fix is None:
        return "succeeded on a retry with no change"
    words = f"succeeded on a retry {wording.REMEDIES[cure.plan.fix.remedy]}"
    is_theirs = _has_same_owner(cure.job, job) and all(
        people.believes_owner(each, config) for each in (cure.job, job)
    )
    is_open = config.logs_visible_to == "workspace"
    # Only a private job's explanation is kept from everyone else.
    may_be_shown = is_theirs and job.is_private if cure.job.is_private else is_open or is_theirs
    if not (cure.plan.changes and may_be_shown):
        return words
    changes = (
        f"{one_line(each.what, 40)}: {one_line(each.before, 30)} → {one_line(each.after, 30)}"
        for each in cure.plan.changes[:CHANGES_SHOWN]
    )
    return f"{words} ({'; '.join(changes)})"


def _has_same_owner(one: Job, other: Job) -> bool:
    return one.owner is not None and (one.platform, one.owner) == (other.platform, other.owner)


def _named(bot: Services, earlier: Earlier) -> Link:
    return Link(one_line(earlier.address.removeprefix("/"), 80), _link(bot, earlier))


def _link(bot: Services, earlier: Earlier) -> str | None:
    thread = earlier.thread
    if thread is None or thread.ts is None or thread.is_direct:
        return None
    return bot.workspace.link(thread.channel, thread.ts)
