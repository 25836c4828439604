"""Asks the platform about a sender's report, since the platform's word counts for more."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import exists, select

from bot.alerts import attempts, endings
from bot.alerts.unverified import announce_unverified
from bot.errors import PlatformError
from bot.events import Report
from bot.model import Job
from bot.store.tables import Failure, Trouble
from bot.turn import Turn

# A hook in the job itself reports before the platform has marked the job as failed.
WAIT_FOR_THE_END = timedelta(minutes=15)
WAIT_FOR_AN_OUTAGE = timedelta(minutes=10)
WAIT_FOR_A_MISSING_JOB = timedelta(seconds=30)


def hear(turn: Turn, report: Report) -> None:
    if not report.asks_a_platform:
        announce_unverified(turn, report, "I could not check this with a platform.")
        return
    names = [name for name in turn.triage.platforms if report.platform in (None, name)]
    result = turn.triage.find(report.job_id, names)
    if result.found and turn.age < WAIT_FOR_AN_OUTAGE and _may_be_inner(turn, result.found):
        turn.back_off()
    elif result.found:
        _confirm(turn, result.found)
    elif turn.age < (WAIT_FOR_AN_OUTAGE if result.problems else WAIT_FOR_A_MISSING_JOB):
        turn.back_off()
    elif report.is_hint or _was_announced(turn, report, names):
        turn.finish()
    else:
        missing = f"I found no such job on {', '.join(names) or 'any platform'}."
        reasons = " ".join((result.problems | result.absences).values())
        announce_unverified(turn, report, reasons or missing)


def _may_be_inner(turn: Turn, jobs: list[Job]) -> bool:
    """While the platform above cannot be asked, a job may be one run of something that goes on."""
    try:
        return any(turn.triage.outer_job(job) for job in jobs)
    except PlatformError:
        return True


def _confirm(turn: Turn, jobs: list[Job]) -> None:
    """Of several jobs with the reported id, the latest to end is meant, or one yet to end."""
    with turn.store.glancing() as session:
        news = [
            job
            for job in jobs
            if job.state.has_ended and not attempts.known(session, job, Trouble.FAILED)
        ]
    latest = max(
        news, key=lambda job: job.ended_at.timestamp() if job.ended_at else 0, default=None
    )
    may_yet_fail = turn.age < WAIT_FOR_THE_END and not all(job.state.has_ended for job in jobs)
    if latest and not may_yet_fail:
        endings.ended(turn, latest)
    elif not may_yet_fail:
        turn.finish()
    elif not (latest and endings.announce_if_failed(turn, latest)):
        turn.back_off()


def _was_announced(turn: Turn, report: Report, platforms: list[str]) -> bool:
    """A repeated report can come after the platform has deleted the job.

    One with a log or a failure id may be about a new job of the same name. It counts as announced
    only if that happened while it waited.
    """
    look_back = timedelta() if report.log or report.failure_id else timedelta(days=1)
    same = exists().where(
        Failure.platform.in_(platforms),
        Failure.trouble == Trouble.FAILED,
        ("/" + Failure.address).endswith(f"/{report.job_id}", autoescape=True),
        Failure.created_at > turn.item.received_at - look_back,
    )
    with turn.store.reading() as session:
        return bool(session.scalar(select(same)))
