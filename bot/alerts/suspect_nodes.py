"""Alerts the on-call to a node on which jobs keep failing."""

from __future__ import annotations

from collections import Counter
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Failure, Trouble
from bot.db.tables.history import Mark
from bot.history import suspicion
from bot.history.nodes import SUSPECT_FOR, WINDOW, blamed_failures, failures_since, runs_since
from bot.history.suspicion import Suspect
from bot.model import wording
from bot.model.events import Due, FaultReport
from bot.queue.task import Task
from knowledge.model import Cause

STEP = "judge_nodes"
# A burst of failures is checked once, with the successes that the watcher saw in that round.
DELAY = timedelta(seconds=5)
ASK_AGAIN_AFTER = timedelta(hours=1)
JOBS_READ, JOBS_QUOTED = 200, 5


def check_soon(task: Task, session: Session, failure: Failure) -> None:
    """Queues a check of the platform's nodes, if one of them may have caused this failure."""
    if failure.trouble is not Trouble.FAILED or not blamed_failures(failure):
        return
    platform = failure.platform
    asked = session.get(Mark, f"{STEP} {platform}")
    if asked is None or asked.at < now() - ASK_AGAIN_AFTER:
        session.merge(Mark(key=f"{STEP} {platform}", at=now()))
        task.add_next(session, Due(STEP, platform), DELAY)


def check(context: Context, task: Task, platform: str) -> None:
    since, prefix = (now() - WINDOW).date(), f"suspect {platform} "
    with context.store.transaction() as session:
        session.execute(delete(Mark).where(Mark.key == f"{STEP} {platform}"))
    with context.store.reading() as session:
        failures = failures_since(session, platform, since)
        runs, nodes = runs_since(session, platform, since, suspicion.candidates(failures))
        known = _known(session, prefix)
    found = suspicion.suspects(runs, failures, nodes, known)
    with task.finishing() as session:
        known = _known(session, prefix)
        for suspect in found:
            # Renewed while it stays suspect, so that only a relapse raises a new alert.
            session.merge(Mark(key=prefix + suspect.node, at=now()))
            if suspect.node not in known:
                task.add_next(session, _fault_report(session, platform, suspect))


def _known(session: Session, prefix: str) -> set[str]:
    is_recent = Mark.at > now() - SUSPECT_FOR
    query = select(Mark.key).where(Mark.key.startswith(prefix, autoescape=True), is_recent)
    return {key.removeprefix(prefix) for key in session.scalars(query)}


def _fault_report(session: Session, platform: str, suspect: Suspect) -> FaultReport:
    node, failures = suspect.node, suspect.failures
    ids = sorted((failure.failure_id for failure in failures), reverse=True)[:JOBS_READ]
    query = select(Failure.id, Failure.address, Failure.cause).where(Failure.id.in_(ids))
    rows = session.execute(query.order_by(Failure.id.desc())).all()
    causes = Counter(wording.CAUSES[Cause(row.cause)] for row in rows).most_common(3)
    person = {failure.failure_id: failure.person for failure in failures}
    people = len(set(person.values()))
    latest_of_each = {person[row.id]: row for row in reversed(rows)}
    quoted = sorted(latest_of_each.values(), key=lambda row: -row.id)[:JOBS_QUOTED]
    return FaultReport(
        key=f"suspect {platform} {node} {now().date()}",
        platform=platform,
        topic="A node looks faulty",
        title=f"Jobs keep failing on {node}",
        text=(
            f"In the last 7 days, {len(failures):,} of the {suspect.jobs:,} jobs on `{node}` "
            f"failed in a way that a node can cause, for {people} different people. "
            f"On the other nodes, {suspect.failures_elsewhere:,} of {suspect.jobs_elsewhere:,} "
            f"did. The causes: {', '.join(f'{cause} ({number})' for cause, number in causes)}."
        ),
        quotes=tuple(f"{row.address}: {wording.CAUSES[Cause(row.cause)]}" for row in quoted),
        steps=(
            f"Drain `{node}`, so that it takes no new jobs.",
            "Check its kernel log, GPUs, disks and mounts.",
        ),
        node=node,
        command=("Explain the latest", f"status {rows[0].address}") if rows else None,
    )
