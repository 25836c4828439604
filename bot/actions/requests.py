"""Plans an action, and puts its preview in a thread."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot import explain
from bot.actions import approval, guards, transitions
from bot.actions.kinds import Cancel, Retry
from bot.context import Context
from bot.db.columns import new_id, now
from bot.db.tables import (
    POLICY,
    Action,
    Button,
    Item,
    ItemState,
    Purpose,
    Request,
    RequestState,
    Thread,
)
from bot.errors import Refusal
from bot.jobs.ask_platforms import platform_errors
from bot.model import Fix, Job, Target, with_privacy
from bot.model.events import Asker, Due
from bot.queue.task import Task
from bot.slack import on_call, outbox, people
from bot.slack.messages import previews
from bot.slack.people import Person
from knowledge.model import Diagnosis


@dataclass(frozen=True)
class Proposal:
    target: Target
    key: str = field(default_factory=new_id)
    diagnosis: Diagnosis | None = None


def retry_by_button(
    context: Context, task: Task, asker: Asker, button: Button, thread_id: int
) -> None:
    shown, diagnosis = button.job, button.diagnosis
    assert shown is not None and diagnosis is not None
    attempt = transitions.Attempt(Action.RETRY, shown)
    with transitions.refusals_audited(context, task, asker, attempt):
        person = attempt.person = identify_requester(context, asker)
        context.update_audience(thread_id)
        wants_fix = button.purpose is Purpose.FIX
        proposal = plan_retry(context, shown, diagnosis, wants_fix)
        is_plain = not (wants_fix or proposal.target.plan.warning)
        is_one_click = is_plain and people.owns(person, proposal.target.job, context.config)
        ask(context, task, person.id, Action.RETRY, [proposal], in_thread(thread_id), is_one_click)


def cancel_by_button(
    context: Context, task: Task, asker: Asker, shown: Job, thread_id: int
) -> None:
    attempt = transitions.Attempt(Action.CANCEL, shown)
    with transitions.refusals_audited(context, task, asker, attempt):
        person = identify_requester(context, asker)
        with platform_errors(shown.platform):
            cancel = Cancel(context, shown.platform)
            proposal = Proposal(cancel.plan(cancel.unchanged(shown)))
        ask(context, task, person.id, Action.CANCEL, [proposal], in_thread(thread_id))


def in_thread(thread_id: int) -> Callable[[Session], Thread]:
    return lambda session: session.get_one(Thread, thread_id)


def identify_requester(context: Context, asker: Asker) -> Person:
    person = context.identify(asker)
    if refusal := approval.may_ask(person, context.config):
        raise refusal
    return person


def plan_retry(
    context: Context,
    shown: Job,
    diagnosis: Diagnosis,
    wants_fix: bool,
    fix: Fix | None = None,
    is_automatic: bool = False,
) -> Proposal:
    """With `wants_fix`, the retry makes the change that the diagnosis advises, instead of `fix`."""
    with context.store.reading() as session:
        guards.check_switches(session, context.config, Action.RETRY, shown.platform)
        if earlier := conflict(session, Action.RETRY, shown):
            raise approval.already_asked(earlier)
    key = new_id()
    with platform_errors(shown.platform):
        fix = explain.fix_for(context.jobs, shown, diagnosis) if wants_fix else fix
        if wants_fix and fix is None:
            raise Refusal("I can no longer make that change. Ask for the job's status again.")
        retry = Retry(context, shown.platform)
        target = retry.plan(shown, key, fix)
    # Automatic retries come at once and in bursts, and each would list the platform's jobs.
    return Proposal(target if is_automatic else retry.with_warning(target), key, diagnosis)


def conflict(session: Session, action: Action, job: Job) -> Item | None:
    """Returns the item of another request that already asks for this action on this job."""
    item = _in_slot(session, action, job)
    return None if item is None or _has_lapsed(item.request) else item


def ask(
    context: Context,
    task: Task,
    asked_by: str,
    action: Action,
    proposals: Sequence[Proposal],
    place: Callable[[Session], Thread],
    is_approved: bool = False,
) -> None:
    """Opens the request in the thread that `place` returns, and finishes the task."""
    # An automatic retry needs approvers too, because a person must decide if it is held.
    is_own = is_approved and asked_by != POLICY
    approvers = [] if is_own else approvers_of(context, action, proposals[0].target.job, asked_by)
    items = [_item(context, action, position, each) for position, each in enumerate(proposals)]
    with task.finishing() as session:
        _check_guards(context, session, action, items)
        request = Request(
            action=action,
            items=items,
            is_dry_run=context.config.actions.dry_run,
            asked_by=asked_by,
            approvers=approvers,
            thread=place(session),
        )
        open_request(context, task, session, request, is_approved)


def open_request(
    context: Context, task: Task, session: Session, request: Request, is_approved: bool = False
) -> None:
    lifetime = timedelta(minutes=context.config.actions.request_expiry_minutes)
    request.state, request.created_at = RequestState.OPEN, now()
    request.expires_at = request.created_at + lifetime
    session.add(request)
    session.flush()
    person = None if request.follows_a_hold else request.asked_by
    for item in request.items:
        transitions.audit(
            context, session, "requested", item, person, plan=item.plan, ticked=item.is_ticked
        )
        outbox.set_buttons_hidden(session, request.action.slot(item.job), True)
    if is_approved:
        transitions.approve(context, task, session, request, request.asked_by)
    else:
        task.add_next(session, Due("remind", request.id), lifetime / 2)
        task.add_next(session, Due("expire", request.id), lifetime)
    contents = previews.preview(request)
    request.message_ids = [outbox.post(session, request.thread, each).id for each in contents]


def approvers_of(context: Context, action: Action, job: Job, asked_by: str) -> list[str]:
    """Returns whom to mention on a request. An owner's own request mentions nobody else."""
    config = context.config
    users = list(on_call.now(config, context.workspace).users)
    if action.is_destructive:
        users += config.actions.approvers
        users = [user for user in users if user != asked_by or config.actions.self_approval]
    elif job.owner is None or people.believes_owner(job, config):
        owners = people.to_mention(job, config, context.workspace.user_by_email)
        users = [asked_by] if asked_by in owners else users + owners
    return list(dict.fromkeys(users))


def _item(context: Context, action: Action, position: int, proposal: Proposal) -> Item:
    job, plan = proposal.target.job, proposal.target.plan
    if not context.jobs.can_store(job):
        raise Refusal("This job's id matches a `redact` pattern, so I cannot keep track of it.")
    if proposal.diagnosis:
        job = with_privacy(job, proposal.diagnosis)
    return Item(
        id=proposal.key,
        position=position,
        slot=action.slot(job),
        state=ItemState.PLANNED,
        job=context.jobs.redacted(job),
        plan=context.jobs.redacted(plan),
        diagnosis=proposal.diagnosis,
        is_ticked=action is not Action.CLEANUP or plan.warning is None,
    )


def _check_guards(context: Context, session: Session, action: Action, items: list[Item]) -> None:
    guards.check_hourly_limit(session, context.config, action)
    for item in items:
        if earlier := _in_slot(session, action, item.job):
            if not _has_lapsed(earlier.request):
                raise approval.already_asked(earlier)
            transitions.expire(context, session, earlier.request)
        item.lineage = guards.lineage_of(session, item) if action is Action.RETRY else None
        guards.check_item(session, context.config, action, item)


def _in_slot(session: Session, action: Action, job: Job) -> Item | None:
    return session.scalar(select(Item).where(Item.slot == action.slot(job)))


def _has_lapsed(request: Request) -> bool:
    """Returns whether its time is up, though the task that expires it has not run yet."""
    return request.state is RequestState.OPEN and request.expires_at <= now()
