"""Gathers what a person's Home tab shows, and answers the buttons that only it has."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from bot import explain
from bot.actions import approval
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Failure, InboxItem, Message, Request, RequestState, Thread, Trouble
from bot.db.tables.lessons import Lesson, LessonState
from bot.errors import Refusal
from bot.jobs.watched import last_known
from bot.model import Job
from bot.model.events import Asker, HomeOpened
from bot.queue.task import Task
from bot.slack import outbox, people
from bot.slack.blocks import Content, Link, line, notice
from bot.slack.messages import explanations, groups, home
from bot.slack.messages.home import Entry, Home
from bot.slack.people import Person
from knowledge.model import State

RECENT = timedelta(days=7)
MOST_READ = 500
NOT_YOURS = "I show this job's text only to its owner and the on-call."


def show(context: Context, task: Task, opened: HomeOpened) -> None:
    person = context.identify(opened.asker)
    content = notice(home.ONLY_FOR_MEMBERS)
    if person.is_member:
        content = home.home(_gather(context, person), now())
    with task.finishing() as session:
        outbox.publish_home(session, opened.asker, content)


def refresh(context: Context, asker: Asker) -> None:
    with context.store.transaction() as session:
        session.add(InboxItem(event=HomeOpened(asker)))


def explain_failure(context: Context, task: Task, asker: Asker, failure_id: str) -> None:
    """Explains the stored failure, because the platform may have forgotten the job by now."""
    person = context.identify(asker)
    with context.store.reading() as session:
        failure = session.get_one(Failure, int(failure_id))
        url = _url(context, failure.thread)
    if not people.may_see(person, failure.job, context.config):
        raise Refusal(NOT_YOURS)
    case = context.jobs.redacted(explain.Case(failure.job, failure.diagnosis, []))
    details = explanations.explanation(case.job, case.diagnosis)
    link = line(Link("Open its thread", url)).blocks if url else []
    answer = Content("", [*details.blocks, *link], explain.read_buttons(case.job, True))
    with task.finishing() as session:
        outbox.post_private(session, asker, groups.under(groups.single(failure, (), True), answer))


def _gather(context: Context, person: Person) -> Home:
    config = context.config
    known = [
        platform
        for name, platform in context.jobs.platforms.items()
        if people.accounts_of(person, name, config) or people.has_namespace(person, name, config)
    ]
    replies = context.jobs.listings.of(known)
    listed = context.jobs.redacted([j for j in replies.found if people.is_for(person, j, config)])
    with context.store.reading() as session:
        decisions = _decisions(context, session, person)
        stored = _stored_trouble(context, session, person)
        watched = last_known(session, listed)

    def entry(job: Job, failure: Failure | None) -> Entry:
        # Only a stored failure knows whether the job's log is private.
        may_see = people.may_see(person, failure.job if failure else job, config)
        return Entry(job, failure, may_see, watched.get(job.address))

    return Home(
        person.id,
        decisions,
        jobs=[entry(*pair) for pair in _active(listed, stored)],
        failures=[entry(*pair) for pair in _failed(listed, stored)],
        knows_accounts=bool(known or people.accounts_of(person, "", config)),
        problems=[f"I could not look on {name}. {why}" for name, why in replies.problems.items()],
    )


def _active(listed: Sequence[Job], stored: Sequence[Failure]) -> list[tuple[Job, Failure | None]]:
    """Returns the jobs in trouble first, then those that run, and the newest first among them."""
    stuck = {
        _attempt(failure.job): failure
        for failure in stored
        if failure.is_latest and not (failure.recovery or _is_an_ending(failure))
    }
    active = [(job, stuck.get(_attempt(job))) for job in listed if not job.state.has_ended]
    active.sort(key=lambda pair: pair[0].submitted_at or now(), reverse=True)
    return sorted(active, key=lambda pair: (pair[1] is None, pair[0].state is State.PENDING))


def _failed(listed: Sequence[Job], stored: Sequence[Failure]) -> list[tuple[Job, Failure | None]]:
    """Returns the stored failures, and the failed jobs that nothing reported, newest first."""
    ended = [failure for failure in stored if _is_an_ending(failure)]
    known = {_attempt(failure.job) for failure in ended}
    dated: list[tuple[datetime, Job, Failure | None]] = [
        (failure.job.ended_at or failure.created_at, failure.job, failure)
        for failure in ended
        if failure.is_latest or failure.is_unreported
    ]
    dated += [
        (job.ended_at or job.submitted_at or now(), job, None)
        for job in listed
        if job.state is State.FAILED and _attempt(job) not in known
    ]
    dated.sort(key=lambda each: each[0], reverse=True)
    return [(job, failure) for at, job, failure in dated if now() - at < RECENT]


def _is_an_ending(failure: Failure) -> bool:
    has_vanished = failure.trouble is Trouble.VANISHED and not failure.recovery
    return failure.trouble is Trouble.FAILED or has_vanished


def _attempt(job: Job) -> tuple[str, str, str]:
    return job.platform, job.uid, job.attempt


def _stored_trouble(context: Context, session: Session, person: Person) -> list[Failure]:
    config = context.config
    names = ("", *config.platforms)
    accounts = {account for name in names for account in people.accounts_of(person, name, config)}
    is_theirs: ColumnElement[bool] = Failure.owner.in_(accounts)
    if any(people.has_namespace(person, name, config) for name in names):
        is_theirs = or_(is_theirs, Failure.owner.is_(None))
    may_be_stuck = (Failure.trouble != Trouble.FAILED) & Failure.recovery.is_(None)
    query = select(Failure).where(is_theirs, (Failure.created_at > now() - RECENT) | may_be_stuck)
    found = session.scalars(query.order_by(Failure.id.desc()).limit(MOST_READ))
    return [failure for failure in found if people.is_for(person, failure.job, config)]


def _decisions(context: Context, session: Session, person: Person) -> list[Content]:
    requests = select(Request).filter_by(state=RequestState.OPEN).order_by(Request.expires_at)
    decisions = [
        home.request(request, _url(context, request.thread), now())
        for request in session.scalars(requests)
        if _waits_for(context, request, person)
    ]
    if person.is_on_call:
        lessons = select(Lesson, Message).outerjoin(Message, Message.id == Lesson.message_id)
        waiting = lessons.where(Lesson.state == LessonState.WAITING).order_by(Lesson.created_at)
        for lesson, message in session.execute(waiting):
            decisions.append(
                home.lesson(lesson, _url(context, message.thread if message else None))
            )
    return decisions


def _waits_for(context: Context, request: Request, person: Person) -> bool:
    """The on-call could approve an owner's own request, but it waits for that owner."""
    is_anothers = request.approvers == [request.asked_by] and request.asked_by != person.id
    return not (is_anothers or approval.may_approve(request, person, context.config, now()))


def _url(context: Context, thread: Thread | None) -> str | None:
    if thread is None or thread.ts is None or thread.is_direct:
        return None
    return context.workspace.link(thread.channel, thread.ts)
