"""Sends direct messages to a person who asked to know when a job starts and ends."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot import explain
from bot.alerts.watch.round import Step
from bot.context import Context
from bot.db.tables import Priority, Thread
from bot.db.tables.watching import Subscription
from bot.errors import JobDoctorError, Refusal
from bot.jobs.ask_platforms import latest_attempt
from bot.model import Job, wording
from bot.model.events import Asker, Due
from bot.queue.task import Task
from bot.slack import outbox, people
from bot.slack.blocks import Content, line, notice
from bot.slack.messages import explanations
from knowledge.model import Cause, State

MOST_FOR_A_PERSON = 25
LONGEST = timedelta(days=30)
MISSES = 3


def subscriptions_of(session: Session, person: str) -> Sequence[Subscription]:
    return session.scalars(select(Subscription).where(Subscription.person == person)).all()


def subscribe(context: Context, task: Task, session: Session, asker: Asker, job: Job) -> None:
    """`job` must be redacted already. Subscribing twice changes nothing."""
    theirs = subscriptions_of(session, asker.user)
    if any((each.platform, each.uid) == (job.platform, job.uid) for each in theirs):
        return
    if len(theirs) >= MOST_FOR_A_PERSON:
        raise Refusal(
            f"I already watch {len(theirs)} jobs for you, which is my limit. "
            "Ask again when one of them has ended."
        )
    subscription = Subscription(
        person=asker.user, platform=job.platform, uid=job.uid, asker=asker, job=job
    )
    session.add(subscription)
    session.flush()
    interval = timedelta(seconds=context.config.watch.interval_seconds)
    task.add_next(session, Due(Step.SUBSCRIPTION.value, subscription.id), interval, job.platform)


def check(context: Context, task: Task, id: str) -> None:
    with context.store.reading() as session:
        subscription = session.get(Subscription, id)
    if subscription is None:
        task.finish()
    elif subscription.platform not in context.jobs.platforms:
        _give_up(task, subscription, f"{subscription.platform} is no longer in my config")
    elif task.age > LONGEST:
        _give_up(task, subscription, f"I have not seen it end in {wording.duration(LONGEST)}")
    else:
        _poll(context, task, subscription)


def _poll(context: Context, task: Task, subscription: Subscription) -> None:
    interval = context.config.watch.interval_seconds
    try:
        job = latest_attempt(context.jobs.platforms[subscription.platform], subscription.job)
    except JobDoctorError:
        task.run_again_in(interval)
        return
    if job is None and subscription.misses + 1 >= MISSES:
        why = f"{subscription.platform} no longer has it, and I did not see how it ended"
        _give_up(task, subscription, why)
    elif job and job.state.has_ended:
        _close(task, subscription, _ending(context, subscription, context.jobs.linked(job)))
    else:
        has_started = job and job.state is State.RUNNING and subscription.job.state is State.PENDING
        shown = job and has_started and context.jobs.redacted(context.jobs.linked(job))
        news = _start(shown, _may_see(context, subscription, shown)) if shown else None
        with task.repeating(interval) as session:
            stored = session.get_one(Subscription, subscription.id)
            stored.misses = 0 if job else subscription.misses + 1
            if shown and news:
                stored.job = shown
                _send(session, subscription, [news])


def _start(job: Job, may_see: bool) -> Content:
    gpus = f" on {wording.count(job.gpus, 'GPU')}" if job.gpus else ""
    waited = job.started_at - job.submitted_at if job.started_at and job.submitted_at else None
    wait = f", after waiting {wording.duration(waited)}" if waited else ""
    name = explanations.job_name(job, may_see)
    return line(f"{explanations.LIGHTS[job.state]} ", *name, f" has started{gpus}{wait}")


def _ending(context: Context, subscription: Subscription, job: Job) -> list[Content]:
    case = explain.Case(context.jobs.redacted(job), context.jobs.diagnose(job), owners=[])
    contents = explain.in_private(
        context.config,
        context.store,
        context.workspace,
        case,
        _may_see(context, subscription, case.job),
    )
    return contents[:1] if case.diagnosis.cause is Cause.NONE else contents


def _may_see(context: Context, subscription: Subscription, job: Job) -> bool:
    """This is decided when the message is sent, since duties and memberships change."""
    try:
        return people.may_see(context.identify(subscription.asker), job, context.config)
    except Refusal:
        return False


def _give_up(task: Task, subscription: Subscription, why: str) -> None:
    text = f"I have stopped watching `{subscription.job.address}`: {why}."
    _close(task, subscription, [notice(text)])


def _close(task: Task, subscription: Subscription, contents: list[Content]) -> None:
    with task.finishing() as session:
        session.delete(session.get_one(Subscription, subscription.id))
        _send(session, subscription, contents)


def _send(session: Session, subscription: Subscription, contents: list[Content]) -> None:
    thread = Thread(
        channel=subscription.person,
        shows_job_text=len(contents) > 1,
        addresses=[subscription.job.address],
    )
    for content in contents:
        outbox.post(session, thread, content, Priority.PARENT)
