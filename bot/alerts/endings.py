"""Decides whether a job's ending raises an alert, or resolves an earlier one."""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta

from sqlalchemy.orm import Session

from bot.alerts import attempts, parents, rereading
from bot.alerts.announce import WHILE_RUNNING, announce
from bot.alerts.diagnose import Diagnosed, diagnose
from bot.context import Context
from bot.db.tables import Action, Trouble
from bot.history import restarts
from bot.jobs import good_runs
from bot.model import Job, with_privacy, wording
from bot.model.missing_evidence import missing_log
from bot.queue.task import Task
from bot.slack import claims, outbox
from bot.slack.messages import groups
from knowledge.model import Cause, Diagnosis, Evidence, State, Summary

# A shell ends with its time limit, with its terminal, or with its last command's exit code.
USUAL_FOR_A_SHELL = {Cause.TIME_LIMIT, Cause.CANCELLED, Cause.UNKNOWN}
TAKEN_AWAY = {Cause.PREEMPTED, Cause.NODE_FAILURE, Cause.TIME_LIMIT}
FACTS_OF_A_PLATFORMS_CANCEL = {"cancelled_by_system", "waited_too_long"}
WAIT_FOR_A_SUCCESS = timedelta(minutes=2)
MOVED_ON = {
    Trouble.WAITING: "has started",
    Trouble.SILENT: "is making progress again",
    Trouble.NAN: "no longer prints a NaN loss",
    Trouble.SLOWED: "is no longer slowed down",
    Trouble.LATE: "is no longer short of time",
    Trouble.VANISHED: "is back",
}


def deserves_alert(job: Job, diagnosis: Diagnosis, evidence: Evidence) -> bool:
    if job.is_interactive and diagnosis.cause in USUAL_FOR_A_SHELL:
        return False
    if job.is_interactive and job.state is State.SUCCEEDED and not job.setbacks:
        return False  # its user saw each traceback
    if job.state is State.FAILED or wording.is_false_success(job, diagnosis):
        return True
    if job.state is State.CANCELLED:
        facts = {fact.name for fact in evidence.facts}
        if facts & FACTS_OF_A_PLATFORMS_CANCEL or diagnosis.cause in TAKEN_AWAY:
            return True
        # Whoever cancels a job with an error in its log has seen that error.
        if "cancelled_by" in facts or not _may_be_cancelled_by_platform(job, evidence):
            return False
    is_unremarkable = diagnosis.cause in (Cause.NONE, Cause.UNKNOWN)
    return not (is_unremarkable or wording.was_cancelled_by_a_person(diagnosis))


def _may_be_cancelled_by_platform(job: Job, evidence: Evidence) -> bool:
    """Volcano aborts a job by its policy, and PBS deletes one that cannot start."""
    return evidence.platform == "kubernetes" or (evidence.platform == "pbs" and not job.started_at)


def ended(context: Context, task: Task, job: Job, keeps_waiting: bool = False) -> None:
    """Handles an ending. With `keeps_waiting`, the task runs again if it raises no alert."""
    result = diagnose(context, job)
    evidence, diagnosis = result.evidence, result.diagnosis
    with context.store.reading() as session:
        stored = attempts.stored(session, job, Trouble.FAILED)
    if stored and missing_log(stored.diagnosis):
        if rereading.can_correct(stored, result):
            rereading.correct(context, task, stored, result)
        else:
            task.finish()
    elif deserves_alert(job, diagnosis, evidence):
        announce(context, task, job, diagnosis, Trouble.FAILED, context.jobs.excerpt(evidence))
    elif keeps_waiting or _waits_for_its_log(task, job, result):
        task.back_off()
    elif stored and stored.job.state is State.SUCCEEDED:
        task.finish()  # the log that showed its failure may be gone by now
    else:
        is_well = job.state is State.SUCCEEDED and result.is_complete
        summary = context.jobs.summary(evidence, diagnosis) if is_well else None
        with task.finishing() as session:
            _resolve_earlier_alert(session, job, diagnosis)
            if summary:
                _found_well(session, context.jobs.redacted(job), diagnosis, summary)


def _found_well(session: Session, job: Job, diagnosis: Diagnosis, summary: Summary) -> None:
    """Stores what is kept of a job that succeeded, and whose evidence showed nothing wrong."""
    restarts.count(session, job, diagnosis.restarts)
    if diagnosis.cause is Cause.NONE and not job.is_interactive:
        good_runs.keep(session, with_privacy(job, diagnosis), summary)


def _resolve_earlier_alert(session: Session, job: Job, diagnosis: Diagnosis) -> None:
    claims.job_ended(session, job)
    earlier = attempts.earlier(session, job)
    if earlier.failure is None or earlier.failure.recovery:
        return
    may_still_be_nan = earlier.failure.trouble is Trouble.NAN and diagnosis.progress is None
    if job.state is State.SUCCEEDED and may_still_be_nan:
        parents.resolve(session, earlier.failure, groups.ENDED_UNREAD, posts_reply=False)
    elif job.state is State.SUCCEEDED:
        how = "succeeded"
        if earlier.failure.trouble is Trouble.FAILED:
            how += " on a retry" if earlier.retry else " on a later attempt"
            claims.job_recovered(session, earlier.failure.job, how)
            outbox.set_buttons_hidden(session, Action.RETRY.slot(earlier.failure.job), True)
        # The end of a retry is posted where it was asked for.
        parents.resolve(session, earlier.failure, how, posts_reply=earlier.retry is None)
    elif earlier.failure.trouble is not Trouble.FAILED:
        parents.resolve(session, earlier.failure, groups.GIVEN_UP, posts_reply=False)


def _waits_for_its_log(task: Task, job: Job, result: Diagnosed) -> bool:
    """Some endings deserve an alert only if the log has an error."""
    patience = WAIT_FOR_A_SUCCESS if job.state is State.SUCCEEDED else rereading.TRY_FOR
    if result.is_complete or task.age > patience:
        return False
    return deserves_alert(job, replace(result.diagnosis, cause=Cause.USER_CODE), result.evidence)


def failed(context: Context, task: Task, job: Job, evidence: Evidence) -> None:
    """Announces a job that no platform has, so that this evidence is all there is."""
    diagnosis = context.jobs.judge(job, evidence)
    announce(context, task, job, diagnosis, Trouble.FAILED, context.jobs.excerpt(evidence))


def moved_on(task: Task, job: Job, trouble: Trouble) -> None:
    with task.finishing() as session:
        failure = attempts.latest(session, job)
        if failure and failure.trouble is trouble and not failure.recovery:
            is_noise = failure.alert and parents.is_full(session, failure.alert)
            parents.resolve(session, failure, MOVED_ON[trouble], posts_reply=not is_noise)
            if trouble in WHILE_RUNNING:
                claims.job_changed(session, job, f"🟢 This job {MOVED_ON[trouble]}.")


def restarted(task: Task, job: Job) -> None:
    """Resolves the alert about how an earlier attempt was running."""
    with task.finishing() as session:
        failure = attempts.latest(session, job)
        is_open = failure and failure.trouble in WHILE_RUNNING and not failure.recovery
        if failure and is_open and failure.job.attempt != job.attempt:
            parents.resolve(session, failure, groups.RESTARTED, posts_reply=False)
            claims.job_changed(session, job, f"⚪ This job {groups.RESTARTED}.")


def gone(task: Task, job: Job) -> None:
    """Resolves the alert about a stuck job that has been deleted."""
    with task.finishing() as session:
        failure = attempts.latest(session, job)
        if failure and failure.trouble is not Trouble.FAILED and not failure.recovery:
            parents.resolve(session, failure, groups.GIVEN_UP, posts_reply=False)
