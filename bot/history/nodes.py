"""Keeps count of what ran and failed on each node."""

from __future__ import annotations

from datetime import UTC, date, timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from bot.db.columns import now
from bot.db.tables import Failure
from bot.db.tables.history import NodeDay, NodeFailure
from bot.history.suspicion import ALL_NODES, BlamedFailure, Runs
from bot.model import Job
from bot.model.culprits import blamed_nodes, is_the_jobs_own
from bot.model.fingerprint import batch_of
from knowledge.model import Cause

WINDOW = timedelta(days=7)
SUSPECT_FOR = 2 * WINDOW
NEVER_THE_NODE = {
    *(Cause.USER_CODE, Cause.CONFIG, Cause.BAD_DATA, Cause.CHECKPOINT, Cause.CREDENTIALS),
    *(Cause.RATE_LIMITED, Cause.QUOTA, Cause.CAPACITY, Cause.QUEUED, Cause.TIME_LIMIT),
    *(Cause.PREEMPTED, Cause.CANCELLED, Cause.NONE),
}


def runs_of(job: Job) -> list[Runs]:
    """Returns one entry for each of the job's nodes, and one for the sum."""
    names = _nodes(job)
    shares = {name: 1 / len(names) for name in names} | ({ALL_NODES: 1} if names else {})
    return [Runs(name, _person(job), _day(job), 1, share) for name, share in shares.items()]


def blamed_failures(failure: Failure) -> list[BlamedFailure]:
    """The job's nodes share the blame, unless the evidence names some of them."""
    job, names = failure.job, _nodes(failure.job)
    if failure.cause in NEVER_THE_NODE or is_the_jobs_own(failure.diagnosis):
        return []
    blamed = list(dict.fromkeys(blamed_nodes(job, failure.diagnosis))) or names
    who = (_person(job), _day(job), failure.id, batch_of(job))
    return [BlamedFailure(name, *who, 1 / len(blamed)) for name in blamed]


def count_ending(session: Session, job: Job) -> None:
    if not (runs := runs_of(job)):
        return
    key = {"day": runs[0].day, "platform": job.platform, "person": runs[0].person}
    query = select(NodeDay).filter_by(**key).where(NodeDay.node.in_([run.node for run in runs]))
    rows = {row.node: row for row in session.scalars(query)}
    for run in runs:
        if row := rows.get(run.node):
            row.jobs, row.share = row.jobs + 1, row.share + run.share
        else:
            session.add(NodeDay(platform=job.platform, **run._asdict()))


def blame(session: Session, failure: Failure) -> None:
    failures = blamed_failures(failure)
    session.add_all(NodeFailure(platform=failure.platform, **each._asdict()) for each in failures)


def remove_blame(session: Session, failure: Failure) -> None:
    session.execute(delete(NodeFailure).where(NodeFailure.failure_id == failure.id))


def failures_since(session: Session, platform: str, since: date) -> list[BlamedFailure]:
    query = select(*(getattr(NodeFailure, name) for name in BlamedFailure._fields))
    rows = session.execute(query.where(NodeFailure.platform == platform, NodeFailure.day >= since))
    return [BlamedFailure(*row) for row in rows]


def runs_since(
    session: Session, platform: str, since: date, names: set[str]
) -> tuple[list[Runs], int]:
    """Returns the runs on the named nodes, and the number of nodes in use."""
    if not names:
        return [], 0
    recent = (NodeDay.platform == platform, NodeDay.day >= since)
    query = select(*(getattr(NodeDay, name) for name in Runs._fields))
    rows = session.execute(query.where(*recent, NodeDay.node.in_([*names, ALL_NODES])))
    runs = [Runs(*row) for row in rows]
    in_use = select(func.count(NodeDay.node.distinct())).where(*recent, NodeDay.node != ALL_NODES)
    return runs, session.scalar(in_use) or 0


def _nodes(job: Job) -> list[str]:
    return [name for name in dict.fromkeys(job.nodes) if name]


def _person(job: Job) -> str:
    return job.owner.account if job.owner else job.namespace or ""


def _day(job: Job) -> date:
    return min(job.ended_at or now(), now()).astimezone(UTC).date()
