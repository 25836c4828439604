"""Follows an explanation in Slack with the model's opinion, asking as seldom as it can."""

from __future__ import annotations

import hashlib
import logging
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

from bot.config import Model
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Button, Message, Priority, Purpose, Thread
from bot.db.tables.history import Consultation, Mark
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

REUSED_FOR, WORTH_WAITING = timedelta(days=1), timedelta(minutes=30)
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
    if job and _is_private_now(context.jobs, job):
        raise Refusal("This job's log is now private, so I do not send it to the model.")
    with task.finishing() as session:
        if (button := session.get_one(Button, button.id)).hidden:
            raise Refusal("I have already asked the model." if button.digest else OUTDATED)
        _set_hidden(session, button, True)
        task.add_next(session, Consult(button.id, asker))
        outbox.post_private(session, asker, notice("I am asking the model. That can take a while."))


def consult(context: Context, task: Task, event: Consult) -> None:
    with context.store.reading() as session:
        button = session.get(Button, event.button, options=[undefer(Button.digest)])
        message = button and session.get(Message, button.message_id)
    if not (button and message and (model := context.config.model)):
        task.finish()
        return
    try:
        row = _consultation(context, task, model, button, is_automatic=event.asker is None)
    except NoOpinion as error:
        row = Consultation(problem=_noted(error))
    if row.is_under_way:  # another task is asking about a like failure
        task.run_again_in(5)
        return
    if message.thread_id:
        context.update_audience(message.thread_id)
    with task.finishing() as session:
        thread = session.get(Thread, message.thread_id) if message.thread_id else None
        button = session.get_one(Button, button.id)
        if not (row.opinion and button.digest):
            _set_hidden(session, button, button.digest is None)
            if event.asker:
                outbox.post_private(session, event.asker, notice(row.problem or OUTDATED))
        elif thread and thread.shows_job_text:
            if not session.get(Mark, said := f"opinion {row.id} {thread.id}") or event.asker:
                outbox.post(session, thread, _content(context, row, button), Priority.REPLY)
                session.merge(Mark(key=said))
        elif asker := event.asker or (None if thread else message.asker):
            outbox.post_private(session, asker, _content(context, row, button))


def _is_private_now(jobs: Jobs, job: Job) -> bool:
    found = jobs.find(job.address, [job.platform]).found if job.platform in jobs.platforms else []
    return any(each.is_private or jobs.evidence(each).is_private for each in found)


def _consultation(
    context: Context, task: Task, model: Model, button: Button, is_automatic: bool
) -> Consultation:
    """Returns a recent request that stands for this one, or makes the request, at most once."""
    job, diagnosis, digest = button.job, button.diagnosis, button.digest
    if not (diagnosis and digest):
        raise NoOpinion(OUTDATED, "skipped")
    # An opinion quotes one job's log, so it is shared only where everyone may read every log.
    is_shared = is_automatic and job and context.config.logs_visible_to == "workspace"
    about = _fingerprint(job, diagnosis, digest) if is_shared else (job and job.address, digest)
    key = hashlib.sha256(ascii((model.name, about)).encode()).hexdigest()
    recent = select(Consultation).filter_by(key=key).where(Consultation.at > now() - REUSED_FOR)
    if not is_automatic:
        recent = recent.filter_by(problem=None)
    this_hour = select(func.count()).where(Consultation.at > now() - timedelta(hours=1))
    with context.store.transaction() as session:
        if (own := session.get(Consultation, task.id)) and own.is_under_way:
            own.problem = _noted(NoOpinion("I was interrupted while I waited for the model."))
        row = own or session.scalar(recent.limit(1))
        if task.age > WORTH_WAITING and (row is None or row.is_under_way):
            raise NoOpinion("The model was busy with other jobs for too long.", "skipped")
        if row:
            return row
        if session.scalars(this_hour).one() >= model.max_per_hour:
            limit = f"`model.max_per_hour` is {model.max_per_hour}"
            raise NoOpinion(f"I may not ask the model again yet: {limit}.", "skipped")
        session.add(row := Consultation(id=task.id, key=key, job=job))
    try:
        row.opinion = ask(model, digest, diagnosis, context.jobs.redact)
        OPINIONS.labels("given").inc()
    except NoOpinion as error:
        row.problem = _noted(error)
    with context.store.transaction() as session:
        return session.merge(row)


def _fingerprint(job: Job | None, diagnosis: Diagnosis, digest: Digest) -> tuple[str, ...]:
    """Where a signature does not come from the job's own error, the lines must be alike too."""
    is_vague = shows_no_error(diagnosis) or diagnosis.rank_fault or diagnosis.cause in ONE_FAULT
    return signature(diagnosis, job), *(gist(line.text) for line in digest.lines if is_vague)


def _noted(error: NoOpinion) -> str:
    log.warning("No second opinion: %s", error)
    OPINIONS.labels(error.outcome).inc()
    return str(error)


def _set_hidden(session: Session, button: Button, hidden: bool) -> None:
    button.hidden = hidden
    outbox.revise(session.get_one(Message, button.message_id))


def _content(context: Context, row: Consultation, button: Button) -> Content:
    assert row.opinion
    assert button.diagnosis
    opinion, job = context.jobs.redacted(row.opinion), button.job
    content = explanations.second_opinion(opinion, row.job, job)
    if not (job and context.config.on_call) or opinion.cause in NOT_TEACHABLE:
        return content
    diagnosis = replace(button.diagnosis, second_opinion=opinion)
    return replace(content, offers=[Offer("That's right", Purpose.AGREE, "", job, diagnosis)])
