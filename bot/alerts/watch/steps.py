"""These tasks each deal with one job that a round has noticed."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import update

from bot.alerts import endings
from bot.alerts.announce import announce
from bot.alerts.watch import silence, waiting
from bot.context import Context
from bot.db.tables import Trouble
from bot.db.tables.watching import WatchedJob, WatchState
from bot.errors import JobDoctorError, PlatformDown, PlatformError
from bot.jobs.ask_platforms import ask_platform, latest_attempt
from bot.jobs.saved_evidence import save_evidence
from bot.model import Job
from bot.queue.task import Task
from knowledge.model import Cause, Diagnosis, Quote, State
from knowledge.tail import tail

WAIT_FOR_AN_OUTAGE = timedelta(minutes=10)
TRIES_FOR_EVIDENCE = 2
LOGS_TRIED = 3


def for_watched_job(
    step: Callable[[Context, Task, WatchedJob], None],
) -> Callable[[Context, Task, str], None]:
    def run(context: Context, task: Task, id: str) -> None:
        with context.store.reading() as session:
            watched = WatchedJob.whole(session, id)
        if not (watched and watched.platform in context.jobs.platforms):
            task.finish()
            return
        try:
            step(context, task, watched)
        except PlatformError:
            if task.age < WAIT_FOR_AN_OUTAGE:
                raise
            task.finish()  # This frees its share of the budget. A later round asks again.

    return run


@for_watched_job
def ended(context: Context, task: Task, watched: WatchedJob) -> None:
    present = _retrying(task, lambda: _present(context, watched.job))
    if present and not present.state.has_ended and present.attempt == watched.attempt:
        _update(context, watched, state=present.state)
    if present and not (present.state.has_ended and present.attempt == watched.attempt):
        task.finish()  # The platform is trying again, and the list will show how that ends.
        return
    job = present or watched.job
    outer = _outermost(context, task, job)
    if job.state is State.FAILED and context.config.platforms[job.platform].kind == "kubernetes":
        _save_evidence(context, outer, is_final=outer.state is State.FAILED)
    if outer.state.has_ended:
        endings.ended(context, task, outer)
    else:
        task.finish()  # The outer job may try again, and its own platform is watched too.


@for_watched_job
def setback(context: Context, task: Task, watched: WatchedJob) -> None:
    _save_evidence(context, _outermost(context, task, watched.job), is_final=False)
    task.finish()


@for_watched_job
def deleted(context: Context, task: Task, watched: WatchedJob) -> None:
    endings.gone(task, watched.job)


@for_watched_job
def still_waiting(context: Context, task: Task, watched: WatchedJob) -> None:
    found = _why_it_waits(context, task, watched)
    if found and waiting.can_never_start(found[1]):
        _report(context, task, watched, *found, Trouble.WAITING)
    else:
        _update(context, watched, judged_obstacle=watched.obstacle)
        task.finish()


@for_watched_job
def overdue(context: Context, task: Task, watched: WatchedJob) -> None:
    if found := _why_it_waits(context, task, watched):
        job, diagnosis = found
        if not waiting.can_never_start(diagnosis):
            diagnosis = waiting.as_a_long_wait(diagnosis, context.config.watch.longest_wait)
        _report(context, task, watched, job, diagnosis, Trouble.WAITING)
    else:
        _update(context, watched, judged_obstacle=watched.obstacle, judged_overdue=True)
        task.finish()


@for_watched_job
def silent(context: Context, task: Task, watched: WatchedJob) -> None:
    job, rhythm = _present(context, watched.job), watched.rhythm
    if job and rhythm and (job.state, job.attempt) == (State.RUNNING, watched.attempt):
        platform = context.jobs.platforms[job.platform]
        found, last = ask_platform(platform, lambda: _diagnose_silence(context, job))
        diagnosis = silence.as_a_hang(job, found, rhythm, last)
        _report(context, task, watched, job, diagnosis, Trouble.SILENT)
    else:
        task.finish()


@for_watched_job
def moved_on(context: Context, task: Task, watched: WatchedJob) -> None:
    if watched.trouble is None:
        task.finish()
        return
    endings.moved_on(task, _outermost(context, task, watched.job), watched.trouble)
    _update(context, watched, trouble=None)


def _why_it_waits(
    context: Context, task: Task, watched: WatchedJob
) -> tuple[Job, Diagnosis] | None:
    job = _present(context, watched.job)
    if not (job and job.attempt == watched.attempt and waiting.obstacle(job)):
        return None
    found = ask_platform(context.jobs.platforms[job.platform], lambda: context.jobs.diagnose(job))
    if found.cause is Cause.UNKNOWN and found.gaps and task.tries < TRIES_FOR_EVIDENCE:
        raise PlatformDown(found.gaps[0])
    return job, found


def _report(
    context: Context,
    task: Task,
    watched: WatchedJob,
    job: Job,
    diagnosis: Diagnosis,
    trouble: Trouble,
) -> None:
    outer = _outermost(context, task, job)
    # This comes first, since announcing finishes the task. If that fails, the step runs again.
    _update(context, watched, trouble=trouble)
    if outer.state.has_ended or (trouble is Trouble.SILENT and outer.is_interactive):
        task.finish()
    else:
        announce(context, task, outer, diagnosis, trouble)


def _update(context: Context, watched: WatchedJob, **values: object) -> None:
    with context.store.transaction() as session:
        session.execute(update(WatchedJob).where(WatchedJob.id == watched.id).values(**values))


def _present(context: Context, job: Job) -> Job | None:
    """A platform that is known to be down is not asked, or its steps would fill every worker."""
    with context.store.reading() as session:
        state = session.get(WatchState, job.platform)
    if state and state.is_down:
        raise PlatformDown(f"{job.platform} is down.")
    return latest_attempt(context.jobs.platforms[job.platform], job)


def _outermost(context: Context, task: Task, job: Job) -> Job:
    platform = context.jobs.platforms[job.platform]
    outer = _retrying(task, lambda: ask_platform(platform, lambda: context.jobs.outer_job(job)))
    return context.jobs.linked(outer or job)


def _retrying(task: Task, look_up: Callable[[], Job | None]) -> Job | None:
    """Raises an error so that the task is retried, but returns None after a long outage."""
    try:
        return look_up()
    except JobDoctorError:
        if task.age < WAIT_FOR_AN_OUTAGE:
            raise
        return None


def _save_evidence(context: Context, job: Job, is_final: bool) -> None:
    evidence = context.jobs.live_evidence(job)
    save_evidence(context.store, job, evidence, context.jobs.redact, is_final)


def _diagnose_silence(context: Context, job: Job) -> tuple[Diagnosis, Quote | None]:
    evidence = context.jobs.evidence(job)
    # An error that a silent log ends with is the cause, though the platform says that all is well.
    found = context.jobs.judge(job, replace(evidence, state=None))
    redact = context.jobs.redact.for_job(evidence)
    for log in (each for each in evidence.logs[:LOGS_TRIED] if not each.from_platform):
        with suppress(OSError, JobDoctorError):
            if lines := tail(log, 1, redact):
                return found, Quote(f"{redact(log.name)}, last line", None, lines[0])
    return found, None
