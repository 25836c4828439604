"""Describes the earlier failures that match a new one, for the "Seen before" line."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from bot.model import Job, Plan

MOST_COUNTED = 20


class Earlier(NamedTuple):
    address: str
    at: datetime
    thread: tuple[str, str] | None
    """These are the channel and the timestamp of its thread, if others can open that."""
    cause: str | None = None
    """This is set if someone corrected the cause."""
    recovery: str | None = None


class WorkingRetry(NamedTuple):
    failure: Earlier
    job: Job
    plan: Plan


class Precedents(NamedTuple):
    failures: list[Earlier]
    """The newest comes first."""
    retry: WorkingRetry | None


def has_same_owner(one: Job, other: Job) -> bool:
    return one.owner is not None and (one.platform, one.owner) == (other.platform, other.owner)
