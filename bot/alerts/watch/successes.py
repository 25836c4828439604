"""Chooses the successful jobs whose logs are read, since a success can hide a crash or a NaN."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.alerts.watch.round import Round, Step, take_turns
from bot.db.columns import now
from bot.db.tables.watching import WatchedJob
from bot.model import Job

READS = 6
"""This is fewer than one platform's threads, so a new failure never waits for a success."""
TASKS_OF_A_FAMILY = 3
WAITS_AT_MOST = timedelta(hours=1)
GPUS_OF_A_CPU_JOB = 0.1


def cost_of(job: Job) -> float | None:
    """Returns roughly what a hidden failure would waste, or None if the job is not to be read."""
    if job.is_interactive:
        return None
    ran = job.ended_at - job.started_at if job.started_at and job.ended_at else timedelta()
    return max(ran.total_seconds(), 1) * (job.gpus or GPUS_OF_A_CPU_JOB)


def queue_reads(round: Round) -> None:
    """Endings that are still being diagnosed use up the budget, so failures come first."""
    budget = READS - sum(due.step == Step.ENDED for due in round.steps)
    if chosen := to_read(round.watched_jobs(), budget, now()):
        with round.writing() as session:
            for watched in chosen:
                session.get_one(WatchedJob, watched.id).is_read = True
                round.queue_step(session, Step.ENDED, watched)


def to_read(watched_jobs: Sequence[WatchedJob], budget: int, at: datetime) -> list[WatchedJob]:
    """Owners take turns, and each one's costliest job goes first."""
    taken = Counter(each.family for each in watched_jobs if each.is_read)
    unread = (each for each in watched_jobs if each.cost is not None and not each.is_read)
    waiting = []
    for watched in sorted(unread, key=_cost, reverse=True):
        has_room = watched.family is None or taken[watched.family] < TASKS_OF_A_FAMILY
        if has_room and at - watched.since < WAITS_AT_MOST:
            taken[watched.family] += 1
            waiting.append(watched)
    return take_turns(waiting, budget)


def _cost(watched: WatchedJob) -> float:
    return watched.cost or 0
