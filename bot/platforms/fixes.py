"""The rules that fixes follow on every platform: how much more to give, up to its cap."""

from __future__ import annotations

import math
from datetime import timedelta

from bot.errors import Refusal
from bot.model import Fix, Job
from bot.platforms.protocol import Platform

TIME_MARGIN = 1.25


def more_memory(platform: Platform, size: int, wanted: int | None = None) -> int:
    """Returns the new size in bytes."""
    cap = platform.settings.max_memory_gb
    if size >= cap * 2**30:
        raise _at_cap(platform, "max_memory_gb", f"{cap:g} GB")
    return min(wanted or 2 * size, int(cap * 2**30))


def more_time(platform: Platform, limit: timedelta, fix: Fix) -> timedelta:
    """Allows for the whole run, since the retry may not resume from a checkpoint."""
    cap = platform.settings.max_time_hours
    if limit >= timedelta(hours=cap):
        raise _at_cap(platform, "max_time_hours", f"{cap:g} h")
    if not fix.hours_needed:
        return min(2 * limit, timedelta(hours=cap))
    minutes = math.ceil((limit.total_seconds() / 60 + fix.hours_needed * 60) * TIME_MARGIN)
    return timedelta(minutes=min(minutes, cap * 60))


def node_to_avoid(job: Job, fix: Fix) -> str:
    """Returns a node that the platform says the job ran on, since a log can name any node."""
    blamed = (fix.node or "").partition(".")[0]
    named = [node for node in job.nodes if fix.node == node or blamed == node.partition(".")[0]]
    candidates = [fix.node] if fix.node in job.nodes else named or job.nodes
    if len(candidates) != 1:
        raise Refusal(f"I cannot tell which node of `{job.address}` was at fault.")
    return str(candidates[0])


def _at_cap(platform: Platform, key: str, cap: str) -> Refusal:
    return Refusal(
        f"The job already has at least {cap}, the most that I may give "
        f"(`platforms.{platform.name}.{key}`). Change the job itself, or ask for a higher cap."
    )
