"""These tasks each deal with one job that a round has noticed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import update

from bot.alerts import endings
from bot.alerts.announce import announce
from bot.alerts.watch import waiting
from bot.context import Context
from bot.db.tables import Trouble
from bot.db.tables.watching import WatchedJob, WatchState
from bot.errors import JobDoctorError, PlatformDown, PlatformError
from bot.jobs.ask_platforms import ask_platform, latest_attempt
from bot.jobs.saved_evidence import save_evidence
from bot.model import Job
from bot.queue.task import Task
from knowledge.model import Cause, Diagnosis, Health, State

WAIT_FOR_AN_OUTAGE = timedelta(minutes=10)
TRIES_FOR_EVIDENCE = 2
TROUBLES = {
    Health.QUIET: Trouble.SILENT,
    Health.HUNG: Trouble.SILENT,
    Health.NAN: Trouble.NAN,
    Health.SLOWED: Trouble.SLOWED,
    Health.LATE: Trouble.LATE,
}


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
def restarted(context: Context, task: Task, watched: WatchedJob) -> None:
    endings.restarted(task, watched.job)


@for_watched_job
def still_waiting(context: Context, task: Task, watched: WatchedJob) -> None:
    found = _why_it_waits(context, task, watched)
    if found and waiting.can_never_start(found[1]):
        outer = _outermost(context, task, found[0])
        _report(context, task, watched, outer, found[1], Trouble.WAITING)
    else:
        _update(context, watched, judged_obstacle=watched.obstacle)
        task.finish()


@for_watched_job
def overdue(context: Context, task: Task, watched: WatchedJob) -> None:
    if found := _why_it_waits(context, task, watched):
        job, diagnosis = found
        if not waiting.can_never_start(diagnosis):
            diagnosis = waiting.as_a_long_wait(diagnosis, context.config.watch.longest_wait)
        _report(context, task, watched, _outermost(context, task, job), diagnosis, Trouble.WAITING)
    else:
        _update(context, watched, judged_obstacle=watched.obstacle, judged_overdue=True)
        task.finish()


@for_watched_job
def unwell(context: Context, task: Task, watched: WatchedJob) -> None:
    """The diagnosis is the one that `status` gives, since the job's health is in its evidence."""
    job, rhythm = _present(context, watched.job), watched.rhythm
    is_running = job and (job.state, job.attempt) == (State.RUNNING, watched.attempt)
    if not (job and is_running and rhythm and rhythm.health in TROUBLES):
        task.finish()
        return
    found = ask_platform(context.jobs.platforms[job.platform], lambda: context.jobs.diagnose(job))
    outer = _outermost(context, task, job)
    rhythm = replace(
        rhythm, reported=rhythm.health, outer=outer.uid if outer.uid != job.uid else None
    )
    _update(context, watched, rhythm=rhythm)
    if found.cause is Cause.NONE:
        _resolve(context, task, watched, outer)
    else:
        _report(context, task, watched, outer, found, TROUBLES[rhythm.health])


@for_watched_job
def moved_on(context: Context, task: Task, watched: WatchedJob) -> None:
    outer = _outermost(context, task, watched.job) if watched.trouble else watched.job
    _resolve(context, task, watched, outer)


def _resolve(context: Context, task: Task, watched: WatchedJob, outer: Job) -> None:
    if watched.trouble is None:
        task.finish()
        return
    endings.moved_on(task, outer, watched.trouble)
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
    outer: Job,
    diagnosis: Diagnosis,
    trouble: Trouble,
) -> None:
    # This comes first, since announcing finishes the task. If that fails, the step runs again.
    _update(context, watched, trouble=trouble)
    if outer.state.has_ended or (trouble is not Trouble.WAITING and outer.is_interactive):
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
