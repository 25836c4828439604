"""Asks the platform about a sender's report, since the platform's word counts for more."""

from __future__ import annotations

import hashlib
from datetime import timedelta

from sqlalchemy import exists, select

from bot.alerts import attempts, endings
from bot.alerts.announce import announce
from bot.errors import PlatformError
from bot.events import Report
from bot.model import Job, Owner
from bot.store.tables import Failure, Trouble
from bot.turn import Turn
from knowledge.model import Evidence, Log, State

# A hook in the job itself reports before the platform has marked the job as failed.
WAIT_FOR_THE_END = timedelta(minutes=15)
WAIT_FOR_AN_OUTAGE = timedelta(minutes=10)
WAIT_FOR_A_MISSING_JOB = timedelta(seconds=30)


def hear(turn: Turn, report: Report) -> None:
    if not report.asks_a_platform:
        _announce_unverified(turn, report, "I could not check this with a platform.")
        return
    names = [name for name in turn.triage.platforms if report.platform in (None, name)]
    result = turn.triage.find(report.job_id, names)
    if result.found and turn.age < WAIT_FOR_AN_OUTAGE and _may_be_inner(turn, result.found):
        turn.back_off()
    elif result.found:
        _confirm(turn, result.found)
    elif turn.age < (WAIT_FOR_AN_OUTAGE if result.problems else WAIT_FOR_A_MISSING_JOB):
        turn.back_off()
    elif report.is_hint or _was_announced(turn, report.job_id, names):
        turn.finish()
    else:
        missing = f"I found no such job on {', '.join(names) or 'any platform'}."
        reasons = " ".join((result.problems | result.absences).values())
        _announce_unverified(turn, report, reasons or missing)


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


def _was_announced(turn: Turn, id: str, platforms: list[str]) -> bool:
    """A repeated report can come after the platform has deleted the job."""
    same = exists().where(
        Failure.platform.in_(platforms),
        Failure.trouble == Trouble.FAILED,
        ("/" + Failure.address).endswith(f"/{id}", autoescape=True),
        Failure.created_at > turn.item.received_at - timedelta(days=1),
    )
    with turn.store.reading() as session:
        return bool(session.scalar(select(same)))


def _announce_unverified(turn: Turn, report: Report, why: str) -> None:
    # With no platform to give an identity, the same log is the same failure. With no log either,
    # it is the same one for a day, since ids get reused.
    what = report.log or turn.item.received_at.date().isoformat()
    uid = hashlib.sha256(f"{report.platform} {report.job_id} {what}".encode()).hexdigest()
    owner = Owner(report.owner, verified=False) if report.owner else None
    name = report.name or report.job_id
    job = Job("", report.job_id, uid, name, State.FAILED, owner=owner, url=report.url)
    logs = (Log.of("the reported log", report.log),) if report.log else ()
    evidence = Evidence(logs, gaps=(why,), state=State.FAILED)
    diagnosis = turn.triage.judge(job, evidence)
    announce(turn, job, diagnosis, Trouble.FAILED, turn.triage.excerpt(evidence))
