"""Recalls the GPUs and nodes that a job held, which some platforms name only while it runs."""

from __future__ import annotations

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.db.tables.watching import WatchedJob
from bot.model import Job
from knowledge.model import State


def with_allocation(session: Session, job: Job) -> Job:
    """Fills in what the platform leaves out from what the watcher last saw of the same run."""
    if job.state is State.PENDING or (job.gpus and job.nodes):
        return job
    seen = select(WatchedJob.job).filter_by(platform=job.platform, uid=job.uid)
    for before in session.scalars(seen.order_by(WatchedJob.since.desc())):
        job = carried_over(before, job)
    return job


def carried_over(before: Job, job: Job) -> Job:
    # Determined's attempt changes as the run ends.
    has_same_start = job.started_at is not None and job.started_at == before.started_at
    is_same_run = has_same_start or job.attempt == before.attempt
    if not is_same_run or State.PENDING in (before.state, job.state):
        return job
    return replace(job, gpus=job.gpus or before.gpus, nodes=job.nodes or before.nodes)
