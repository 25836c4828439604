"""Checks a webhook's report with the platform, whose word counts for more than the sender's."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import exists, select

from bot.alerts import attempts, endings, rereading
from bot.alerts.diagnose import diagnose
from bot.alerts.unverified import announce_unverified
from bot.context import Context
from bot.db.tables import Failure, Trouble
from bot.errors import PlatformError
from bot.jobs.reported import save_reported_log
from bot.jobs.saved_evidence import has_output
from bot.model import Job
from bot.model.events import Report
from bot.model.fingerprint import shows_no_error
from bot.queue.task import Task

# A hook in the job itself reports before the platform has marked the job as failed.
WAIT_FOR_THE_END = timedelta(minutes=15)
WAIT_FOR_AN_OUTAGE = timedelta(minutes=10)
WAIT_FOR_A_MISSING_JOB = timedelta(seconds=30)


def handle_report(context: Context, task: Task, report: Report) -> None:
    if not report.asks_a_platform:
        announce_unverified(context, task, report, "I could not check this with a platform.")
        return
    names = [name for name in context.jobs.platforms if report.platform in (None, name)]
    result = context.jobs.find(report.job_id, names)
    if result.found and task.age < WAIT_FOR_AN_OUTAGE and _may_be_inner(context, result.found):
        task.back_off()
    elif result.found:
        _confirm(context, task, report, result.found, is_partial=bool(result.problems))
    elif task.age < (WAIT_FOR_AN_OUTAGE if result.problems else WAIT_FOR_A_MISSING_JOB):
        task.back_off()
    elif report.is_hint or _was_announced(context, task, report, names):
        task.finish()
    else:
        missing = f"I found no such job on {', '.join(names) or 'any platform'}."
        reasons = " ".join((result.problems | result.absences).values())
        announce_unverified(context, task, report, reasons or missing)


def _may_be_inner(context: Context, jobs: list[Job]) -> bool:
    """A job may be one run of an outer job that goes on. During an outage, this assumes so."""
    try:
        return any(context.jobs.outer_job(job) for job in jobs)
    except PlatformError:
        return True


def _confirm(
    context: Context, task: Task, report: Report, jobs: list[Job], is_partial: bool
) -> None:
    """Of several jobs with the reported id, the report means the last to end, or one yet to end."""
    ended = [job for job in jobs if job.state.has_ended]
    with context.store.reading() as session:
        unread = [job for job in ended if not attempts.is_fully_read(session, job)]
    may_yet_fail = task.age < WAIT_FOR_THE_END and len(ended) < len(jobs)
    if is_partial and not unread and task.age < WAIT_FOR_AN_OUTAGE:
        may_yet_fail = True  # the job that is meant may be on the platform that did not answer
    candidates = unread if unread or may_yet_fail else ended
    latest = max(
        candidates, key=lambda job: job.ended_at.timestamp() if job.ended_at else 0, default=None
    )
    brings_the_log = latest and report.log and _lacks_a_log(context, latest)
    if latest and brings_the_log:
        save_reported_log(context.store, latest, report)
    if latest and unread:
        endings.ended(context, task, latest, keeps_waiting=may_yet_fail)
    elif may_yet_fail:
        task.back_off()
    elif latest and brings_the_log:
        _explain_again(context, task, latest)
    else:
        task.finish()


def _lacks_a_log(context: Context, job: Job) -> bool:
    """A script that sends its program's output to a file leaves little in the job's own log."""
    evidence = context.jobs.evidence(job)
    return not has_output(evidence) or shows_no_error(context.jobs.explain(evidence))


def _explain_again(context: Context, task: Task, job: Job) -> None:
    """Adds the reported log to a failure that the watcher has already announced without it."""
    with context.store.reading() as session:
        stored = attempts.stored(session, job, Trouble.FAILED)
    result = diagnose(context, job)
    if stored and stored.diagnosis != result.diagnosis and rereading.can_correct(stored, result):
        rereading.correct(context, task, stored, result)
    else:
        task.finish()


def _was_announced(context: Context, task: Task, report: Report, platforms: list[str]) -> bool:
    """A repeated report can come after the platform has deleted the job.

    One with a log or a failure id may be about a new job of the same name. It counts as announced
    only if that happened while it waited.
    """
    look_back = timedelta() if report.log or report.failure_id else timedelta(days=1)
    same = exists().where(
        Failure.platform.in_(platforms),
        Failure.trouble == Trouble.FAILED,
        ("/" + Failure.address).endswith(f"/{report.job_id}", autoescape=True),
        Failure.created_at > task.received_at - look_back,
    )
    with context.store.reading() as session:
        return bool(session.scalar(select(same)))
