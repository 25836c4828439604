"""Decides whether a stalled job is idle, from what its platform measures.

Only idleness tells anything, because a rank that waits in a collective spins at full load.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.model import Usage
from bot.model.health import Meter, Rhythm
from knowledge.model import Health
from knowledge.nodes.model import IDLE_PERCENT, GpuUse, late_gpu

IDLE_SHARE = 0.01
"""An idle job uses less than this share of one core."""
LEAST_CPU_SECONDS = 1
"""With less in all, the work runs where the platform does not count it, such as under Docker."""


def is_wanted(rhythm: Rhythm, least: timedelta) -> bool:
    """The platform is not asked about a job that is moving on."""
    return rhythm.probed_at - rhythm.printed_at >= least / 3


def update(meter: Meter | None, usage: Usage | None, now: datetime) -> Meter | None:
    if usage is None or usage.cpu_seconds < LEAST_CPU_SECONDS:
        return None
    if meter:
        used = usage.cpu_seconds - meter.cpu_seconds
        if 0 <= used <= IDLE_SHARE * (now - meter.busy_at).total_seconds():
            return replace(meter, read_at=now)
    return Meter(now, usage.cpu_seconds, now)


def is_idle(meter: Meter | None, least: timedelta) -> bool:
    return meter is not None and meter.read_at - meter.busy_at >= least / 2


def wants_gpus(rhythm: Rhythm, least: timedelta, now: datetime) -> bool:
    """Prometheus is asked only about a long stall that is still in doubt."""
    return rhythm.health is not Health.HUNG and now - rhythm.printed_at >= least


def are_gpus_stalled(rhythm: Rhythm, uses: Sequence[GpuUse]) -> bool:
    """A job may leave its GPUs idle for long while it prepares data, saves or evaluates."""
    if rhythm.seen.activity not in (None, "training"):
        return False
    idle = [use for use in uses if use.peak_percent <= IDLE_PERCENT]
    are_all_idle = 0 < len(idle) == len(uses)
    if rhythm.is_training:
        return are_all_idle or late_gpu(uses) in idle
    is_computing = rhythm.meter is not None and rhythm.meter.busy_at == rhythm.meter.read_at
    is_loaded = all(use.memory_mib and not use.is_unused for use in uses)
    return are_all_idle and is_loaded and not is_computing
