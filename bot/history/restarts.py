"""Counts the restarts of jobs that succeeded in the end, of which no alert tells."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.db.columns import now
from bot.db.tables import Failure, Trouble
from bot.db.tables.history import RestartedJob
from bot.model import Job


@dataclass(frozen=True)
class Restarts:
    jobs: int
    restarts: int
    most: int
    most_in: str
    """This is the address of the job that restarted most often."""


def count(session: Session, job: Job, in_its_log: int = 0) -> None:
    """Counting a job again never lowers its count. A restart can show in both places."""
    if not (job.restarts or in_its_log):
        return
    failed = select(func.count()).select_from(Failure).filter_by(platform=job.platform, uid=job.uid)
    announced = session.scalar(failed.filter_by(trouble=Trouble.FAILED)) or 0
    if (restarts := max(job.restarts, in_its_log) - announced) <= 0:
        return
    if row := session.get(RestartedJob, (job.platform, job.uid)):
        row.restarts = max(row.restarts, restarts)
    else:
        row = RestartedJob(platform=job.platform, uid=job.uid, address=job.address)
        row.day, row.restarts = now().date(), restarts
        session.add(row)


def remove(session: Session, job: Job) -> None:
    if row := session.get(RestartedJob, (job.platform, job.uid)):
        session.delete(row)


def between(session: Session, first: date, last: date) -> Restarts | None:
    in_period = RestartedJob.day.between(first, last)
    ranked = select(RestartedJob).order_by(RestartedJob.restarts.desc(), RestartedJob.day.desc())
    if not (worst := session.scalar(ranked.where(in_period).limit(1))):
        return None
    totals = select(func.count(), func.sum(RestartedJob.restarts)).where(in_period)
    jobs, restarts = session.execute(totals).one()
    return Restarts(jobs, int(restarts), worst.restarts, worst.address)
