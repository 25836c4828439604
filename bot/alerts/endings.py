"""Which endings are worth an alert, and which put an earlier one to rest."""

from __future__ import annotations

from dataclasses import replace

from bot.alerts import attempts, parents, rereading
from bot.alerts.announce import announce
from bot.alerts.diagnose import Diagnosed, read
from bot.context import Context
from bot.db.tables import Trouble
from bot.model import Job, wording
from bot.model.missing_evidence import missing_log
from bot.queue.task import Task
from bot.slack.messages import groups
from knowledge.model import Cause, Diagnosis, Evidence, State

# A shell ends with its time limit, with its terminal, or with its last command's exit code.
USUAL_FOR_A_SHELL = {Cause.TIME_LIMIT, Cause.CANCELLED, Cause.UNKNOWN}
TAKEN_AWAY = {Cause.PREEMPTED, Cause.NODE_FAILURE, Cause.TIME_LIMIT}
FACTS_OF_A_PLATFORMS_CANCEL = {"cancelled_by_system", "waited_too_long"}
MOVED_ON = {
    Trouble.WAITING: "has started",
    Trouble.SILENT: "is printing again",
    Trouble.VANISHED: "is back",
}


def deserves_alert(job: Job, diagnosis: Diagnosis, evidence: Evidence) -> bool:
    if job.is_interactive and diagnosis.cause in USUAL_FOR_A_SHELL:
        return False
    if job.state is State.FAILED:
        return True
    if job.state is State.CANCELLED:
        facts = {fact.name for fact in evidence.facts}
        if facts & FACTS_OF_A_PLATFORMS_CANCEL or diagnosis.cause in TAKEN_AWAY:
            return True
        # Whoever cancels a job with an error in its log has seen that error.
        if "cancelled_by" in facts or not _may_cancel_unnamed(job, evidence):
            return False
    is_unremarkable = diagnosis.cause in (Cause.NONE, Cause.UNKNOWN)
    return not (is_unremarkable or wording.is_a_persons_cancel(diagnosis))


def _may_cancel_unnamed(job: Job, evidence: Evidence) -> bool:
    """Volcano aborts a job by its policy, and PBS deletes one that cannot start."""
    return evidence.platform == "kubernetes" or (evidence.platform == "pbs" and not job.started_at)


def ended(context: Context, task: Task, job: Job) -> None:
    if announce_if_failed(context, task, job):
        return
    with task.finishing() as session:
        earlier = attempts.earlier(session, job)
        if earlier.failure is None or earlier.failure.recovery:
            return
        if job.state is State.SUCCEEDED:
            how = "succeeded"
            if earlier.failure.trouble is Trouble.FAILED:
                how += " on a retry" if earlier.retry else " on a later attempt"
            # The end of a retry is told where it was asked for.
            parents.resolve(session, earlier.failure, how, posts_reply=earlier.retry is None)
        elif earlier.failure.trouble is not Trouble.FAILED:
            parents.resolve(session, earlier.failure, groups.GIVEN_UP, posts_reply=False)


def announce_if_failed(context: Context, task: Task, job: Job) -> bool:
    """If so, or if that cannot be told yet, the turn is over."""
    reading = read(context, job)
    evidence, diagnosis = reading.evidence, reading.diagnosis
    with context.store.reading() as session:
        told = attempts.stored(session, job, Trouble.FAILED)
    if told and missing_log(told.diagnosis):
        if not rereading.correct(context, task, told, reading):
            task.finish()
    elif deserves_alert(job, diagnosis, evidence):
        announce(context, task, job, diagnosis, Trouble.FAILED, context.jobs.excerpt(evidence))
    elif _waits_for_its_log(task, job, reading):
        task.back_off()
    else:
        return False
    return True


def _waits_for_its_log(task: Task, job: Job, reading: Diagnosed) -> bool:
    """Some endings are news only if the log has an error."""
    if reading.is_complete or job.state is State.SUCCEEDED or task.age > rereading.TRY_FOR:
        return False
    return deserves_alert(job, replace(reading.diagnosis, cause=Cause.USER_CODE), reading.evidence)


def failed(context: Context, task: Task, job: Job, evidence: Evidence) -> None:
    """For a job that its platform no longer has, so that there is no more to read."""
    diagnosis = context.jobs.judge(job, evidence)
    announce(context, task, job, diagnosis, Trouble.FAILED, context.jobs.excerpt(evidence))


def stuck(context: Context, task: Task, job: Job, diagnosis: Diagnosis, trouble: Trouble) -> None:
    announce(context, task, job, diagnosis, trouble)


def moved_on(task: Task, job: Job, trouble: Trouble) -> None:
    with task.finishing() as session:
        failure = attempts.latest(session, job)
        if failure and failure.trouble is trouble and not failure.recovery:
            parents.resolve(session, failure, MOVED_ON[trouble], posts_reply=True)


def gone(task: Task, job: Job) -> None:
    """A job that was reported as stuck has been deleted."""
    with task.finishing() as session:
        failure = attempts.latest(session, job)
        if failure and failure.trouble is not Trouble.FAILED and not failure.recovery:
            parents.resolve(session, failure, groups.GIVEN_UP, posts_reply=False)
