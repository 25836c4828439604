"""Decides who may ask, approve, deny or tick a job. Each function returns a refusal, or None."""

from __future__ import annotations

from datetime import datetime

from bot.config import Config
from bot.db.tables import Action, Item, ItemState, Request, RequestState
from bot.errors import ByHand, Refusal
from bot.slack import on_call, people
from bot.slack.people import Person

READ_ONLY = "I am read-only, because my config names no `on_call`."


def may_ask(person: Person, config: Config) -> Refusal | None:
    if person.is_external:
        return Refusal("Only members of this workspace can act on its jobs.")
    if person.is_guest:
        return Refusal("Guests cannot act on jobs. Ask a full member of this workspace.")
    if config.on_call is None:
        return Refusal(READ_ONLY)
    return None


def may_approve(request: Request, person: Person, config: Config, now: datetime) -> Refusal | None:
    if refusal := _may_decide(request, person, config, now):
        return refusal
    is_own_request = person.id == request.asked_by
    if request.action.is_destructive and is_own_request and not config.actions.self_approval:
        return Refusal("This needs a second person, so you cannot approve your own request.")
    return None if request.ticked else Refusal("Nothing is ticked. Tick at least one job first.")


def may_deny(request: Request, person: Person, config: Config, now: datetime) -> Refusal | None:
    if person.id == request.asked_by:
        return may_ask(person, config) or _refusal_if_closed(request, now)
    return _may_decide(request, person, config, now)


def may_tick(
    item: Item, ticks: bool, person: Person, config: Config, now: datetime
) -> Refusal | None:
    """Any member may untick a job. An approver may not add one, which would be acting alone."""
    if refusal := may_ask(person, config) or _refusal_if_closed(item.request, now):
        return refusal
    if ticks and not item.is_ticked and person.id != (item.unticked_by or item.request.asked_by):
        who = "unticked it" if item.unticked_by else "asked for this cleanup"
        return Refusal(f"Only the person who {who} can tick it.")
    return None


def may_pause(person: Person, config: Config) -> Refusal | None:
    if refusal := may_ask(person, config):
        return refusal
    if person.is_on_call is None:
        return Refusal(on_call.LOOKUP_FAILED)
    return None if person.is_on_call else Refusal("Only the on-call can pause or resume actions.")


def already_asked(item: Item) -> Refusal:
    action = item.request.action
    if item.request.state is RequestState.OPEN:
        return Refusal(f"This {action} was already requested, and is waiting for approval.")
    if item.result is not None:
        return Refusal(f"This job was already retried, as `{item.result.address}`.")
    if item.state is ItemState.UNCONFIRMED and action is Action.RETRY:
        return Refusal("A retry was already sent, and may have started. Check the platform.")
    if item.state.is_final:
        return Refusal("This request is closed. The thread says how it ended.")
    return Refusal(f"This {action} is already approved, and is under way.")


def _may_decide(request: Request, person: Person, config: Config, now: datetime) -> Refusal | None:
    if refusal := may_ask(person, config) or _refusal_if_closed(request, now):
        return refusal
    job, is_destructive = request.items[0].job, request.action.is_destructive
    is_approver = person.id in config.actions.approvers
    is_entitled = is_approver if is_destructive else people.owns(person, job, config)
    if is_entitled or person.is_on_call:
        return None
    if person.is_on_call is None:
        return Refusal(on_call.LOOKUP_FAILED)
    if is_destructive:
        return Refusal("Only the on-call or a configured approver can decide this.")
    if job.owner and job.owner.account in people.accounts_of(person, job.platform, config):
        return Refusal(
            "Only the on-call can decide this. The job names you as its owner, but anyone could "
            f"have written that, and an action on {job.platform} runs with my rights."
        )
    return Refusal("Only the on-call or the job's owner can decide this.")


def _refusal_if_closed(request: Request, now: datetime) -> Refusal | None:
    first = (request.ticked or request.items)[0]
    if request.state is RequestState.APPROVED:
        return already_asked(first)
    if request.state is RequestState.DENIED:
        return Refusal("This request was denied. You can ask again.")
    if request.state is RequestState.OPEN and now < request.expires_at:
        return None
    if first.plan.deadline and now > first.plan.deadline:
        why = f"This request has expired, and by now {first.job.platform} has forgotten the job."
        return ByHand(f"{why} Its owner has to submit it again.", first.plan.command)
    return Refusal("This request has expired. You can ask again.")
