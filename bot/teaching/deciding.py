"""Changes a lesson's state, checks who may do so, and writes the audit entry and messages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.context import Context
from bot.db import audit
from bot.db.tables import AuditEntry, Message, Thread
from bot.db.tables.lessons import Lesson, LessonState
from bot.errors import Refusal
from bot.model.events import Asker
from bot.queue.task import Task
from bot.slack import claims, on_call, outbox, people
from bot.slack.blocks import Mention, notice
from bot.slack.people import Person
from bot.teaching import forms, messages, sources
from knowledge.diagnose.lessons import PREFIX

ACTION = "lesson"
LIVE = (LessonState.WAITING, LessonState.APPROVED)
MAX_LIVE = 300
NO_CHANNEL = (
    "The on-call must see the rule to approve it, and I may not show a job's text to them here. "
    "Unless the job is private, ask for its status where I show the details, and teach me there."
)


def own_draft(session: Session, asker: Asker, lesson_id: str) -> Lesson:
    lesson = session.get(Lesson, lesson_id)
    if lesson is None or lesson.author != asker.user:
        raise Refusal("I no longer have that draft. Click Not right? to start again.")
    return lesson


def editable(session: Session, asker: Asker, lesson_id: str) -> Lesson:
    lesson = own_draft(session, asker, lesson_id)
    if lesson.state is LessonState.APPROVED:
        how = f"`/jobdoctor lessons withdraw {lesson.taught.rule}`"
        raise Refusal(f"{_wrong_state(lesson)} To change it, first withdraw it: {how}")
    if lesson.state is LessonState.REPLACED:
        raise Refusal(_wrong_state(lesson))
    return lesson


def replace(context: Context, session: Session, asker: Asker, lesson_id: str) -> None:
    """Retires the text that its author has edited, so that nobody can propose or approve it."""
    lesson = editable(session, asker, lesson_id)
    if lesson.state is LessonState.WAITING:
        _change(context, session, lesson, LessonState.REPLACED, asker.user)
    elif lesson.state is LessonState.DRAFT:
        lesson.state = LessonState.REPLACED


def why_not_added(session: Session, draft: Lesson) -> str | None:
    query = select(Lesson.words, Lesson.id).where(Lesson.state.in_(LIVE))
    live = dict(session.execute(query).all())
    if same := live.get(draft.words):
        return f"`{PREFIX}{same}` has the same words. To change it, withdraw it first."
    if len(live) >= MAX_LIVE:
        return (
            f"I already have {MAX_LIVE} taught rules, which is my limit. "
            "Export them to a rule folder, and withdraw them here."
        )
    return None


def ask(context: Context, task: Task, asker: Asker, lesson_id: str) -> None:
    if context.config.on_call is None:
        raise Refusal(forms.NO_ON_CALL)
    with context.store.reading() as session:
        button_id = own_draft(session, asker, lesson_id).button_id
    source = sources.opened_by(context, asker, button_id)
    place = _thread_for_request(context, source)
    approvers = on_call.now(context.config, context.workspace).users
    with task.finishing() as session:
        lesson = own_draft(session, asker, lesson_id)
        if lesson.state is not LessonState.DRAFT:
            raise Refusal(_wrong_state(lesson))
        if reason := why_not_added(session, lesson):
            raise Refusal(reason)
        lesson.state, thread = LessonState.WAITING, session.merge(place)
        content = messages.request(lesson, approvers)
        lesson.message_id = outbox.post(session, thread, content, asker=asker).id
        _audit(context, session, "requested", lesson, asker.user)
        if thread.id != source.thread_id:
            note = notice("I have asked the on-call in the alert channel.")
            outbox.post_private(session, asker, note)


def decide(state: LessonState, context: Context, task: Task, asker: Asker, lesson_id: str) -> None:
    with _refusals_audited(context, task, asker, lesson_id):
        person = context.identify(asker)
        _require_on_call(context, person, "Only the on-call can approve or deny a rule.")
        with task.finishing() as session:
            lesson = session.get_one(Lesson, lesson_id)
            if lesson.state is not LessonState.WAITING:
                raise Refusal(_wrong_state(lesson))
            _change(context, session, lesson, state, asker.user)


def withdraw(context: Context, task: Task, asker: Asker, lesson_id: str) -> None:
    with context.store.reading() as session:
        lesson = session.get(Lesson, lesson_id)
    if lesson is None or lesson.state is LessonState.DRAFT:
        raise Refusal("I have no taught rule with that id. `/jobdoctor lessons` lists them.")
    with _refusals_audited(context, task, asker, lesson_id):
        person = context.identify(asker)
        if not (person.is_member and person.id == lesson.author):
            _require_on_call(context, person, "Only the on-call or its author can withdraw a rule.")
        with task.finishing() as session:
            lesson = session.get_one(Lesson, lesson_id)
            if lesson.state not in LIVE:
                raise Refusal(_wrong_state(lesson))
            _change(context, session, lesson, LessonState.WITHDRAWN, asker.user)
            done = f"I have withdrawn `{lesson.taught.rule}`."
            if any(rule.id == lesson.taught.rule for rule in context.jobs.knowledge.rules):
                done += " Its copy in a rule folder applies until it is removed there."
            outbox.post_private(session, asker, notice(done))


STEPS: dict[str, Callable[[Context, Task, Asker, str], None]] = {
    "ask": ask,
    "approve": partial(decide, LessonState.APPROVED),
    "deny": partial(decide, LessonState.DENIED),
}


def _thread_for_request(context: Context, source: sources.Source) -> Thread:
    """Returns the job's thread if the on-call can read the rule there, or else a new thread."""
    if source.thread_id:
        context.update_audience(source.thread_id)
        with context.store.reading() as session:
            thread = session.get_one(Thread, source.thread_id)
        if thread.shows_job_text and not thread.is_direct:
            return thread
    if context.config.alerts:
        channel = context.workspace.channel(context.config.alerts.channel)
        if channel.takes_posts and people.may_see(channel, source.job, context.config):
            return Thread(channel=channel.id, shows_job_text=True)
    raise Refusal(NO_CHANNEL)


def _require_on_call(context: Context, person: Person, otherwise: str) -> None:
    if not person.is_member:
        raise Refusal(sources.NOT_A_MEMBER)
    if context.config.on_call is None:
        raise Refusal(f"{otherwise} My config names no `on_call`.")
    if not person.is_on_call:
        raise Refusal(on_call.LOOKUP_FAILED if person.is_on_call is None else otherwise)


def _wrong_state(lesson: Lesson) -> str:
    if lesson.state is LessonState.WAITING:
        return "This rule is already waiting for the on-call."
    if lesson.state is LessonState.REPLACED:
        return "This rule has since been edited. Only its new text can be proposed and approved."
    return f"This rule was already {lesson.state}."


def _change(
    context: Context, session: Session, lesson: Lesson, state: LessonState, person: str
) -> None:
    lesson.state, lesson.decided_by = state, person
    _audit(context, session, state.value, lesson, person)
    if state is LessonState.WITHDRAWN:
        news = (Mention(person), " has since withdrawn the taught rule, so I no longer use it.")
        claims.end(session, claims.in_use(lesson.taught.rule), *news)
    request = session.get(Message, lesson.message_id) if lesson.message_id else None
    if request and request.thread:
        outbox.rewrite(session, request.id, messages.request(lesson))
        if person != lesson.author or state is LessonState.APPROVED:
            outbox.post(session, request.thread, messages.decision(lesson))


def _audit(context: Context, session: Session, event: str, lesson: Lesson, person: str) -> None:
    entry = AuditEntry(event=event, action=ACTION, person=person, job=lesson.job.address)
    entry.request_id = lesson.taught.rule
    entry.detail = {"words": lesson.words, "cause": lesson.cause, "advice": lesson.advice}
    if lesson.state is LessonState.APPROVED:
        entry.detail["self_approved"] = person == lesson.author
    audit.record(session, context.jobs.redact, entry)


@contextmanager
def _refusals_audited(context: Context, task: Task, asker: Asker, lesson_id: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        entry = AuditEntry(event="refused", action=ACTION, person=asker.user)
        entry.request_id, entry.detail = PREFIX + lesson_id, {"reason": str(refusal)}
        with task.finishing() as session:
            audit.record(session, context.jobs.redact, entry)
            outbox.post_private(session, asker, notice(str(refusal)))
