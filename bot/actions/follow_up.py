"""Polls a retried job until it ends, and posts how it ended in the request's thread."""

from __future__ import annotations

from datetime import timedelta

from sqlalchemy import select

from bot import explain
from bot.actions import transitions
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Item, Priority
from bot.errors import PlatformError
from bot.history import repeats
from bot.jobs.ask_platforms import platform_errors
from bot.model import Job
from bot.model.events import Report
from bot.model.fingerprint import signature
from bot.queue.task import Task
from bot.slack import claims, outbox
from bot.slack.messages import outcomes
from bot.slack.messages.outcomes import Ending
from knowledge.model import Cause, Diagnosis, State

FOLLOW_FOR = timedelta(days=30)
NEW_JOBS_SHOW_WITHIN = timedelta(minutes=2)
LONGEST_POLL_SECONDS = 120


def follow(context: Context, task: Task, item_id: str) -> None:
    with context.store.reading() as session:
        item = session.get_one(Item, item_id)
    assert item.result is not None
    platform = context.jobs.platforms.get(item.result.platform)
    if platform is None or task.age > FOLLOW_FOR:
        task.finish()
        return
    try:
        with platform_errors(platform.name):
            job = next((j for j in platform.find(item.result.id) if j.uid == item.result.uid), None)
    except PlatformError:
        _poll_again(task)
        return
    if job is None and task.age > NEW_JOBS_SHOW_WITHIN:
        _report(context, task, item, Ending.LOST, None)
    elif job and job.state.has_ended and (job.uid, job.attempt) != (item.job.uid, item.job.attempt):
        _conclude(context, task, item, context.jobs.linked(job))
    else:
        _poll_again(task)


def ending(state: State, item: Item, retried: explain.Case) -> Ending:
    before, after = item.diagnosis, retried.diagnosis
    if state is State.SUCCEEDED and after.cause is Cause.NONE:
        return Ending.WORKED
    if state is State.CANCELLED and after.cause in (Cause.CANCELLED, Cause.NONE):
        return Ending.CANCELLED
    if before is None or Cause.UNKNOWN in (before.cause, after.cause):
        return Ending.FAILED
    is_same = _comparable(before, item.job) == _comparable(after, retried.job)
    return Ending.SAME if is_same else Ending.DIFFERENT


def _comparable(diagnosis: Diagnosis, job: Job) -> str:
    """Returns what makes two failures the same: the cause, and for a few causes the error."""
    if diagnosis.cause not in (Cause.USER_CODE, Cause.MISSING_DEPENDENCY, Cause.NOT_FOUND):
        return diagnosis.cause
    return signature(diagnosis, job)


def _poll_again(task: Task) -> None:
    """Polls often at first, because most failures happen early."""
    task.run_again_in(min(2 + task.age.total_seconds() / 5, LONGEST_POLL_SECONDS))


def _conclude(context: Context, task: Task, item: Item, job: Job) -> None:
    context.update_audience(item.request.thread_id)
    if job.state is State.CANCELLED and _all_reruns_succeeded(context, item):
        _report(context, task, item, Ending.WORKED, None)
        return
    diagnosis = context.jobs.diagnose(job)
    case = explain.case_of(context.config, context.jobs, context.workspace, job, diagnosis)
    _report(context, task, item, ending(job.state, item, case), case)


def _all_reruns_succeeded(context: Context, item: Item) -> bool:
    """An array counts as cancelled even if the cancelled task was not among those retried."""
    platform, ids = context.jobs.platforms[item.job.platform], item.plan.reruns
    with platform_errors(platform.name):
        states = ([job.state for job in platform.find(id)] for id in ids)
        return bool(ids) and all(each == [State.SUCCEEDED] for each in states)


def _report(
    context: Context, task: Task, item: Item, how: Ending, case: explain.Case | None
) -> None:
    with task.finishing() as session:
        item = session.get_one(Item, item.id)
        thread = item.request.thread
        transitions.audit(context, session, "followed_up", item, ending=how.name.lower())
        if how is Ending.WORKED:
            repeats.add_successful_retry(session, item)
            chain = select(Item.job).where(
                Item.lineage == item.lineage, Item.result_uid.is_not(None)
            )
            # Retrying one task of an array says nothing about the others in its lineage.
            for job in [item.job] if item.plan.family else session.scalars(chain).all():
                claims.job_recovered(session, job, "succeeded on a retry")
        if case:
            claims.job_ended(session, case.job)
        summary = outcomes.follow_up(item, how, case.job if case else None, now())
        outbox.post(session, thread, summary, Priority.REPLY)
        if case and how in (Ending.SAME, Ending.DIFFERENT, Ending.FAILED):
            shows = thread.shows_job_text and not case.job.is_private
            details = explain.details(
                context.config, context.jobs, context.workspace, session, case, shows
            )
            outbox.post(session, thread, details, Priority.REPLY)
        if case:  # this updates the job's alert, even if its platform is not being watched
            task.add_next(session, Report(case.job.id, case.job.platform, is_hint=True))
