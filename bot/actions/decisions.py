"""Handles an open request's clicks, reminder and expiry, and the pause that stops all actions."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.actions import approval, guards, holds, requests, transitions
from bot.context import Context
from bot.db import audit
from bot.db.columns import now
from bot.db.tables import POLICY, AuditEntry, Button, Item, Pause, Purpose, Request, RequestState
from bot.errors import Refusal
from bot.model.events import Asker
from bot.queue.task import Task
from bot.slack import claims, outbox
from bot.slack.blocks import Content, Mention, line
from bot.slack.messages import previews

PAUSED = "⏸️ ", " paused all actions. Nothing starts until /jobdoctor resume."
RESUMED = "▶️ ", " allowed actions again."


def approve(context: Context, task: Task, asker: Asker, button: Button) -> None:
    request_id = button.subject
    with _refusals_audited(context, task, asker, request_id) as attempt:
        person = attempt.person = context.identify(asker)
        with context.store.reading() as session:
            thread_id = session.get_one(Request, request_id).thread_id
        context.try_to_update_audience(thread_id)
        with task.finishing() as session:
            request = session.get_one(Request, request_id)
            _raise_if(approval.may_approve(request, person, context.config, now()))
            if button.revision != request.revision:
                raise Refusal("Another job was just ticked. Check the list, and approve again.")
            if not request.follows_a_hold:
                guards.check_hourly_limit(session, context.config, request.action)
            for item in request.ticked:
                guards.check_item(session, context.config, request.action, item)
            if button.purpose is Purpose.GO_ON:
                holds.overrule(request)
            transitions.approve(context, task, session, request, person.id)


def deny(context: Context, task: Task, asker: Asker, request_id: str, reason: str | None) -> None:
    with _refusals_audited(context, task, asker, request_id) as attempt:
        person = attempt.person = context.identify(asker)
        with task.finishing() as session:
            request = session.get_one(Request, request_id)
            _raise_if(approval.may_deny(request, person, context.config, now()))
            transitions.deny(context, session, request, person.id, reason)
            if request.asked_by not in (person.id, POLICY):
                outbox.post(session, request.thread, previews.denial(request))


def tick(context: Context, task: Task, asker: Asker, item_id: str, ticks: bool) -> None:
    with context.store.reading() as session:
        request_id = session.get_one(Item, item_id).request_id
    with _refusals_audited(context, task, asker, request_id):
        person = context.workspace.person(asker)
        with task.finishing() as session:
            item = session.get_one(Item, item_id)
            _raise_if(approval.may_tick(item, ticks, person, context.config, now()))
            if item.is_ticked == ticks:
                return
            item.is_ticked, item.unticked_by = ticks, None if ticks else person.id
            if ticks:
                item.request.revision += 1
            transitions.audit(context, session, "ticked" if ticks else "unticked", item, person.id)
            transitions.redraw(session, item.request)


def remind(context: Context, task: Task, request_id: str) -> None:
    with context.store.reading() as session:
        request = session.get_one(Request, request_id)
    if request.state is not RequestState.OPEN:
        task.finish()
        return
    users = requests.approvers_of(context, request.action, request.items[0].job, request.asked_by)
    with task.finishing() as session:
        request = session.get_one(Request, request_id)
        if request.state is RequestState.OPEN and now() < request.expires_at:
            outbox.post(session, request.thread, previews.reminder(request, users, now()))


def expire(context: Context, task: Task, request_id: str) -> None:
    with task.finishing() as session:
        request = session.get_one(Request, request_id)
        if request.state is RequestState.OPEN:
            transitions.expire(context, session, request)


def set_paused(
    context: Context,
    task: Task,
    asker: Asker,
    paused: bool,
    say: Callable[[Session, Content], None],
) -> None:
    with transitions.refusals_audited(context, task, asker, transitions.Attempt("all")):
        _raise_if(approval.may_pause(context.identify(asker), context.config))
        with task.finishing() as session:
            was_paused = bool(session.connection().execute(delete(Pause)).rowcount)
            light, words = PAUSED if paused else RESUMED
            if paused != was_paused:
                change = "paused actions" if paused else "allowed actions again"
                news = (light, Mention(asker.user), f" has since {change}.")
                claims.end(session, claims.PAUSE, *news)
            if paused:
                session.add(Pause(person=asker.user))
            event = "paused" if paused else "resumed"
            entry = AuditEntry(event=event, action="all", person=asker.user, detail={})
            audit.record(session, context.jobs.redact, entry)
            say(session, line(light, Mention(asker.user), words, claim=claims.PAUSE))


def _refusals_audited(
    context: Context, task: Task, asker: Asker, request_id: str
) -> AbstractContextManager[transitions.Attempt]:
    with context.store.reading() as session:
        request = session.get_one(Request, request_id)
        job = request.items[0].job if len(request.items) == 1 else None
    attempt = transitions.Attempt(request.action, job, request_id)
    return transitions.refusals_audited(context, task, asker, attempt)


def _raise_if(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal
