"""Changes a request's state, and writes the audit entry and the messages that go with that."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import Session

from bot.context import Context
from bot.db.audit import record
from bot.db.columns import now
from bot.db.tables import POLICY, Action, AuditEntry, Item, ItemState, Request, RequestState
from bot.errors import ByHand, JobDoctorError
from bot.metrics import ACTIONS
from bot.model import Job, with_privacy
from bot.model.events import Asker, Due
from bot.queue.task import Task
from bot.slack import claims, outbox, people
from bot.slack.messages import outcomes, previews
from bot.slack.people import Person


def audit(
    context: Context,
    session: Session,
    event: str,
    item: Item,
    person: str | None = None,
    **detail: Any,
) -> None:
    request, job = item.request, item.job
    about = {"item": item.id, "uid": job.uid, "attempt": job.attempt}
    entry = AuditEntry(event=event, action=request.action, person=person, job=job.address)
    entry.request_id, entry.detail = request.id, about | detail
    record(session, context.jobs.redact, entry)


def approve(context: Context, task: Task, session: Session, request: Request, person: str) -> None:
    for item in request.ticked:
        audit(
            context,
            session,
            "approved",
            item,
            person,
            self_approved=person == request.asked_by,
            dry_run=request.is_dry_run,
            without_logs=bool(item.plan.hold and item.plan.hold.is_overruled),
        )
        task.add_next(session, Due("perform", item.id))
    _decide(session, request, RequestState.APPROVED, person)


def deny(
    context: Context, session: Session, request: Request, person: str, reason: str | None
) -> None:
    request.reason = reason
    for item in request.items:
        audit(context, session, "denied", item, person, reason=reason)
    _decide(session, request, RequestState.DENIED, person)


def expire(context: Context, session: Session, request: Request) -> None:
    for item in request.items:
        audit(context, session, "expired", item)
    _decide(session, request, RequestState.EXPIRED, None)
    if request.asked_by != POLICY:  # an edit notifies nobody
        outbox.post(session, request.thread, previews.expiry(request))


def settle(
    context: Context, session: Session, item: Item, state: ItemState, outcome: str, **detail: Any
) -> None:
    """Gives an item its final state. The results are posted once all the items have ended."""
    item.state, item.outcome, request = state, context.jobs.redact(outcome), item.request
    started = {"started": item.result.address} if item.result else {}
    audit(context, session, state.value, item, outcome=item.outcome, **started, **detail)
    ACTIONS.labels(request.action, state).inc()
    keeps_slot = request.action is Action.RETRY or state is ItemState.HELD
    if state is ItemState.SKIPPED or not keeps_slot:
        _release_slot(session, item)
    if request.has_ended:
        for content in outcomes.results(request):
            outbox.post(session, request.thread, content)
        if not any(each.state is ItemState.HELD for each in request.items):
            claims.end(session, claims.unfinished(request.thread_id), outcomes.in_short(request))


def redraw(session: Session, request: Request) -> None:
    for id, content in zip(request.message_ids, previews.preview(request), strict=False):
        outbox.rewrite(session, id, content)


@dataclass
class Attempt:
    """Collects what is known about a person's request, for the audit entry if it is refused."""

    action: str
    job: Job | None = None
    request: str | None = None
    person: Person | None = None


@contextmanager
def refusals_audited(
    context: Context, task: Task, asker: Asker, attempt: Attempt
) -> Iterator[Attempt]:
    try:
        yield attempt
    except JobDoctorError as error:
        reason, job = context.jobs.redact(str(error)), attempt.job
        command = error.command if isinstance(error, ByHand) else None
        if command and not _may_see(context, attempt):
            command = None
        entry = AuditEntry(event="refused", action=attempt.action, person=asker.user)
        entry.job = job.address if job else None
        entry.request_id, entry.detail = attempt.request, {"reason": reason}
        with task.finishing() as session:
            record(session, context.jobs.redact, entry)
            refusal = outcomes.refusal(reason, context.jobs.redacted(command))
            outbox.post_private(session, asker, refusal)


def _may_see(context: Context, attempt: Attempt) -> bool:
    """A job that was only looked up does not yet know whether its log is private."""
    job, person = attempt.job, attempt.person
    if job and job.platform in context.jobs.platforms:
        job = with_privacy(job, context.jobs.live_evidence(job))
    return person is not None and people.may_see(person, job, context.config)


def _decide(session: Session, request: Request, state: RequestState, person: str | None) -> None:
    request.state, request.decided_by, request.decided_at = state, person, now()
    for item in request.items:
        if not (state is RequestState.APPROVED and item.is_ticked):
            item.state = ItemState.SKIPPED
            _release_slot(session, item)
    redraw(session, request)
    claims.end(session, claims.undecided(request), *previews.decision(request))
    if state is not RequestState.APPROVED:
        claims.end(session, claims.unfinished(request.thread_id), *previews.decision(request))


def _release_slot(session: Session, item: Item) -> None:
    if item.slot is not None:
        outbox.set_buttons_hidden(session, item.slot, False)
        item.slot = None
        session.flush()
