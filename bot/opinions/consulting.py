"""Follows an explanation in Slack with the model's opinion, asking as seldom as it can."""

import hashlib
import logging
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import undefer

from bot.config import Model
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Button, Message, Priority, Purpose, Thread
from bot.db.tables.history import Mark
from bot.errors import NoOpinion, Refusal
from bot.jobs import Jobs
from bot.metrics import OPINIONS
from bot.model import Job
from bot.model.events import Asker, Consult
from bot.model.fingerprint import ONE_FAULT, gist, shows_no_error, signature
from bot.opinions.asking import ask
from bot.queue.task import Task
from bot.slack import outbox, people
from bot.slack.blocks import Content, Offer, notice
from bot.slack.messages import explanations
from knowledge.diagnose.lessons import NOT_TEACHABLE
from knowledge.model import Diagnosis, Digest

ASKED_ONCE_IN = timedelta(days=1)
OUTDATED = "That explanation has changed since, so I have no opinion on it."
log = logging.getLogger(__name__)


def press(context: Context, task: Task, asker: Asker, button: Button) -> None:
    """Only queues the request, so that a slow model holds none of the threads for people."""
    if context.config.model is None:
        raise Refusal("My config no longer names a model.")
    person, job = context.identify(asker), button.job
    # A pasted log has no owner, and whoever has its button has seen its explanation.
    if not (people.may_see(person, job, context.config) if job else person.is_member):
        raise Refusal("Only someone who may see this job's log can ask the model about it.")
    if job and job.platform in context.jobs.platforms:
        _check_privacy(context.jobs, job)
    with task.finishing() as session:
        if (button := session.get_one(Button, button.id)).hidden:
            raise Refusal("I have already asked the model." if button.digest else OUTDATED)
        outbox.set_buttons_hidden(session, button.subject, True)
        task.add_next(session, Consult(button.id, asker))
        outbox.post_private(session, asker, notice("I am asking the model. That can take a while."))


def consult(context: Context, task: Task, event: Consult) -> None:
    with context.store.reading() as session:
        button = session.get(Button, event.button, options=[undefer(Button.digest)])
        message = button and session.get(Message, button.message_id)
    if not (button and message and (model := context.config.model)):
        task.finish()
        return
    if message.thread_id:  # before the request, which an outage of Slack would otherwise waste
        context.update_audience(message.thread_id)
    # A private answer cannot be edited to show its button, so it never gives way to a like failure.
    may_skip = button.job and message.thread_id and event.asker is None
    reply, problem, diagnosis, digest = None, OUTDATED, button.diagnosis, button.digest
    try:
        if diagnosis and digest:
            failure = _fingerprint(button.job, diagnosis, digest) if may_skip else ""
            _count_request(context, task, model, failure)
            opinion = ask(model, digest, diagnosis, context.jobs.redact)
            OPINIONS.labels("given").inc()
            reply = _content(context, button.job, replace(diagnosis, second_opinion=opinion))
    except NoOpinion as error:
        log.warning("No second opinion: %s", error)
        OPINIONS.labels(error.outcome).inc()
        problem = str(error)
    if reply and message.thread_id:
        context.try_to_update_audience(message.thread_id)  # it may have changed during the wait
    with task.finishing() as session:
        thread = session.get(Thread, message.thread_id) if message.thread_id else None
        button = session.get_one(Button, button.id)
        if not (reply and button.digest):
            outbox.set_buttons_hidden(session, button.subject, button.digest is None)
            if event.asker:
                outbox.post_private(session, event.asker, notice(problem))
        elif thread and thread.shows_job_text:
            outbox.post(session, thread, reply, Priority.REPLY)
        elif asker := event.asker or (None if thread else message.asker):
            outbox.post_private(session, asker, reply)


def _check_privacy(jobs: Jobs, job: Job) -> None:
    if (result := jobs.find(job.address, [job.platform])).problems:
        raise Refusal(f"{job.platform} is not answering, so I cannot tell if the log is private.")
    if any(each.is_private or jobs.evidence(each).is_private for each in result.found):
        raise Refusal("This job's log is now private, so I do not send it to the model.")


def _count_request(context: Context, task: Task, model: Model, failure: str) -> None:
    """Marks the request before it is made, so that it is made at most once, or raises NoOpinion."""
    key, hour_ago = f"opinion {failure} {task.id}", now() - timedelta(hours=1)
    recent = select(Mark).where(Mark.key.startswith("opinion "), Mark.at > now() - ASKED_ONCE_IN)
    with context.store.transaction() as session:
        marks = session.scalars(recent).all()
        if any(mark.key == key for mark in marks):
            raise NoOpinion("I was interrupted while I waited for the model.")
        if failure and any(failure in mark.key for mark in marks):
            raise NoOpinion("The model was already asked about a like failure.", "skipped")
        if sum(mark.at > hour_ago for mark in marks) >= model.max_per_hour:
            limit = f"`model.max_per_hour` is {model.max_per_hour}"
            raise NoOpinion(f"I may not ask the model again yet: {limit}.", "skipped")
        session.add(Mark(key=key))


def _fingerprint(job: Job | None, diagnosis: Diagnosis, digest: Digest) -> str:
    """Where a signature does not come from the job's own error, the lines must be alike too."""
    is_vague = shows_no_error(diagnosis) or diagnosis.rank_fault or diagnosis.cause in ONE_FAULT
    lines = [gist(line.text) for line in digest.lines if is_vague]
    return hashlib.sha256(ascii((signature(diagnosis, job), lines)).encode()).hexdigest()


def _content(context: Context, job: Job | None, diagnosis: Diagnosis) -> Content:
    assert diagnosis.second_opinion
    content = explanations.second_opinion(diagnosis.second_opinion, job)
    if not (job and context.config.on_call) or diagnosis.second_opinion.cause in NOT_TEACHABLE:
        return content
    return replace(content, offers=[Offer("That's right", Purpose.AGREE, "", job, diagnosis)])
