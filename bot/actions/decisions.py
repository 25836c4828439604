"""What becomes of an open request: clicks, a reminder, expiry. And the pause that overrides all."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.actions import approval, guards, holds, ledger, requests
from bot.errors import Refusal
from bot.events import Asker
from bot.people import Person
from bot.slack import outbox, previews
from bot.store import trail
from bot.store.columns import now
from bot.store.tables import POLICY, AuditEntry, Item, Pause, Request, RequestState
from bot.turn import Turn


def approve(
    turn: Turn, asker: Asker, request_id: str, revision: int | None, without_logs: bool
) -> None:
    with _attempt(turn, asker, request_id) as attempt:
        person = attempt.person = turn.identify(asker)
        with turn.finishing() as session:
            request = session.get_one(Request, request_id)
            _insist(approval.may_approve(request, person, turn.config, now()))
            if revision != request.revision:
                raise Refusal("A job was ticked as you clicked. Read the list, and approve again.")
            if not request.follows_a_hold:
                guards.check_pace(session, turn.config, request.action)
            for item in request.ticked:
                guards.check_item(session, turn.config, request.action, item)
            if without_logs:
                holds.overrule(request)
            ledger.approve(turn, session, request, person.id)


def deny(turn: Turn, asker: Asker, request_id: str, reason: str | None) -> None:
    with _attempt(turn, asker, request_id) as attempt:
        person = attempt.person = turn.identify(asker)
        with turn.finishing() as session:
            request = session.get_one(Request, request_id)
            _insist(approval.may_deny(request, person, turn.config, now()))
            ledger.deny(turn, session, request, person.id, reason)
            if request.asked_by not in (person.id, POLICY):
                outbox.post(session, request.thread, previews.denial(request))


def tick(turn: Turn, asker: Asker, item_id: str, ticks: bool) -> None:
    with turn.store.reading() as session:
        request_id = session.get_one(Item, item_id).request_id
    with _attempt(turn, asker, request_id):
        person = turn.workspace.person(asker)
        with turn.finishing() as session:
            item = session.get_one(Item, item_id)
            _insist(approval.may_tick(item, ticks, person, turn.config, now()))
            if item.is_ticked != ticks:
                _set_ticked(turn, session, item, ticks, person)


def remind(turn: Turn, request_id: str) -> None:
    with turn.store.reading() as session:
        request = session.get_one(Request, request_id)
    if request.state is not RequestState.OPEN:
        turn.finish()
        return
    users = requests.approvers_of(turn, request.action, request.items[0].job, request.asked_by)
    with turn.finishing() as session:
        request = session.get_one(Request, request_id)
        if request.state is RequestState.OPEN and now() < request.expires_at:
            outbox.post(session, request.thread, previews.reminder(request, users, now()))


def expire(turn: Turn, request_id: str) -> None:
    with turn.finishing() as session:
        request = session.get_one(Request, request_id)
        if request.state is RequestState.OPEN:
            ledger.expire(turn, session, request)


def set_paused(turn: Turn, asker: Asker, paused: bool, say: Callable[[Session], object]) -> None:
    with ledger.refusals_audited(turn, asker, ledger.Attempt("all")):
        _insist(approval.may_pause(turn.identify(asker), turn.config))
        with turn.finishing() as session:
            session.execute(delete(Pause))
            if paused:
                session.add(Pause(person=asker.user))
            event = "paused" if paused else "resumed"
            entry = AuditEntry(event=event, action="all", person=asker.user, detail={})
            trail.record(session, turn.triage.redact, entry)
            say(session)


def _set_ticked(turn: Turn, session: Session, item: Item, ticks: bool, person: Person) -> None:
    item.is_ticked, item.unticked_by = ticks, None if ticks else person.id
    if ticks:
        item.request.revision += 1
    ledger.audit(turn, session, "ticked" if ticks else "unticked", item, person.id)
    ledger.redraw(session, item.request)


@contextmanager
def _attempt(turn: Turn, asker: Asker, request_id: str) -> Iterator[ledger.Attempt]:
    with turn.store.reading() as session:
        request = session.get_one(Request, request_id)
        job = request.items[0].job if len(request.items) == 1 else None
    attempt = ledger.Attempt(request.action, job, request_id)
    with ledger.refusals_audited(turn, asker, attempt):
        yield attempt


def _insist(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal
