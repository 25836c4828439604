"""Checks the switches and limits that apply no matter who approves.

They are checked when an action is asked for, when it is approved, and again as it is claimed.
"""

from __future__ import annotations

from collections import Counter
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.actions.approval import READ_ONLY
from bot.config import Config
from bot.db.columns import now
from bot.db.tables import Action, Item, ItemState, Pause, Request, RequestState
from bot.errors import Refusal
from bot.model import wording


def check_switches(session: Session, config: Config, action: Action, platform: str) -> None:
    if config.on_call is None:
        raise Refusal(READ_ONLY)
    if session.scalar(select(Pause)):
        raise Refusal("The on-call has paused all actions, and can `/jobdoctor resume` them.")
    if platform not in config.platforms:
        raise Refusal(f"{platform} is no longer in my config.")
    if action in config.platforms[platform].disabled_actions:
        raise Refusal(f"{action.capitalize()} is switched off for {platform} in my config.")


def check_item(session: Session, config: Config, action: Action, item: Item) -> None:
    check_switches(session, config, action, item.job.platform)
    if item.lineage is None:
        return
    started = (Item.claimed_at.is_not(None), Item.state != ItemState.SKIPPED)
    earlier = session.scalars(select(Item).where(Item.lineage == item.lineage, *started))
    runs = Counter(part for each in earlier for part in _parts(each))
    if (retries := max(runs[part] for part in _parts(item))) >= config.actions.max_retries:
        raise Refusal(
            f"This job and its retries were already retried {wording.count(retries, 'time')}, "
            "which is the limit (`actions.max_retries`). Fix the cause and submit it as a new job."
        )


def check_hourly_limit(session: Session, config: Config, action: Action) -> None:
    if not action.is_destructive:
        return
    recent = select(Request).where(
        Request.action.in_([each for each in Action if each.is_destructive]),
        Request.state == RequestState.APPROVED,
        Request.is_dry_run.is_(False),
        Request.decided_at > now() - timedelta(hours=1),
    )
    approved = sum(not request.follows_a_hold for request in session.scalars(recent))
    if approved >= config.actions.max_destructive_per_hour:
        raise Refusal(
            "The limit on cleanups and restarts in one hour is reached "
            "(`actions.max_destructive_per_hour`). Try again later."
        )


def lineage_of(session: Session, item: Item) -> str:
    job = item.job
    if item.plan.family:
        return f"{job.platform} {item.plan.family}"
    origins = session.scalars(select(Item).where(Item.result_uid == job.uid))
    lineages = (origin.lineage for origin in origins if origin.job.platform == job.platform)
    return next(lineages, None) or f"{job.platform} {job.uid}"


def _parts(item: Item) -> tuple[str, ...]:
    """Returns what the retry limit is counted for: each task of an array has its own count."""
    return item.plan.reruns or ("the whole job",)
