"""Retries a job unchanged, with no approval, after a platform fault listed in `auto_retry`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.actions import requests
from bot.context import Context
from bot.db import audit
from bot.db.tables import POLICY, Action, AuditEntry, Failure, Priority, Thread
from bot.errors import JobDoctorError, Refusal
from bot.model import Job
from bot.queue.task import Task
from bot.slack import outbox
from bot.slack.blocks import notice
from knowledge.diagnose.lessons import is_taught

MAX_TASKS = 50


def consider(context: Context, task: Task, failure_id: str) -> None:
    with context.store.reading() as session:
        failure = session.get_one(Failure, int(failure_id))
    job, thread_id = failure.job, failure.thread_id
    is_found = failure.diagnosis.cause == failure.cause and not is_taught(failure.diagnosis)
    if not (is_found and _platform_confirms(context, job, failure.cause)):
        task.finish()
        return
    assert thread_id is not None
    context.update_audience(thread_id)
    try:
        proposal = requests.plan_retry(
            context, job, failure.diagnosis, wants_fix=False, is_automatic=True
        )
        _check_each_task(context, job.platform, proposal.target.plan.reruns, failure.cause)
        place = requests.in_thread(thread_id)
        requests.ask(context, task, POLICY, Action.RETRY, [proposal], place, is_approved=True)
    except JobDoctorError as error:
        reason = context.jobs.redact(str(error))
        entry = AuditEntry(event="refused", action=Action.RETRY, person=POLICY, job=job.address)
        entry.detail = {"reason": reason}
        with task.finishing() as session:
            audit.record(session, context.jobs.redact, entry)
            thread = session.get_one(Thread, thread_id)
            why = reason if thread.shows_job_text else "The audit trail says why."
            text = f"I did not retry this automatically. {why}"
            outbox.post(session, thread, notice(text), Priority.REPLY)


def _check_each_task(context: Context, platform: str, ids: Sequence[str], cause: str) -> None:
    if len(ids) > MAX_TASKS:
        raise Refusal(f"It has more than {MAX_TASKS} failed tasks, so a person should decide.")
    for id in ids:
        tasks = context.jobs.find(id, [platform]).found
        found = context.jobs.diagnose(tasks[0]) if tasks else None
        is_alike = found and found.cause == cause and not is_taught(found)
        if not (is_alike and _platform_confirms(context, tasks[0], cause)):
            raise Refusal(f"Its task `{id}` did not end for the same reason.")


def _platform_confirms(context: Context, job: Job, cause: str) -> bool:
    """Uses only the platform's facts: log text can prevent a retry, but never trigger one."""
    platform = context.jobs.platforms.get(job.platform)
    # The link to an inner job, whose facts would count too, is read from names and logs.
    if platform is None or platform.host or cause not in context.config.actions.auto_retry:
        return False
    facts_alone = replace(context.jobs.evidence(job), logs=())
    return context.jobs.knowledge.diagnose(facts_alone).cause == cause
