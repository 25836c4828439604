"""Defines the plain facts about a job's nodes. None of them ever says that a node was healthy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

IDLE_PERCENT, BUSY_PERCENT = 5, 80
LOADED_MIB = 200
"""A process that has opened a GPU holds more of its memory than this."""


@dataclass(frozen=True)
class NodeReport:
    """Something that was newly recorded about a node. The clues say whether it is a fault."""

    node: str
    at: float
    source: str
    """This is who recorded it, such as "DCGM"."""
    text: str
    """It may hold anyone's words and other people's jobs, so it is matched and never shown."""
    gpu: int | None = None
    is_own: bool = False
    """True if the job is known to have had that GPU, or all the GPUs of the node."""


@dataclass(frozen=True)
class GpuUse:
    """Says how busy one of the job's own GPUs was over some minutes."""

    node: str
    gpu: int
    usual_percent: float
    peak_percent: float
    memory_mib: float | None = None
    rank: int | None = None

    @property
    def is_idle(self) -> bool:
        return self.usual_percent <= IDLE_PERCENT

    @property
    def is_unused(self) -> bool:
        return self.is_idle and self.memory_mib is not None and self.memory_mib < LOADED_MIB


@dataclass(frozen=True)
class NodeHealth:
    ended: float
    """This is the Unix time at which the job ended, or the present if it still runs."""
    reports: tuple[NodeReport, ...] = ()
    """These are from the job's nodes, and from its run or just after it."""
    uses: tuple[GpuUse, ...] = ()
    """These cover all of the job's GPUs in its last minutes, or there are none."""
    gaps: tuple[str, ...] = ()


def late_gpu(uses: Sequence[GpuUse]) -> GpuUse | None:
    """Returns the one idle GPU among busy ones. A GPU that waits in a collective looks busy."""
    idle = [use for use in uses if use.is_idle]
    busy = [use for use in uses if use.usual_percent >= BUSY_PERCENT]
    is_alone = len(idle) == 1 and 0 < len(busy) == len(uses) - 1
    return idle[0] if is_alone and not idle[0].is_unused else None


def host_of(name: str) -> str:
    """Returns a node's name without its domain, which one source adds and another does not."""
    first = name.partition(".")[0]
    return name if first.isdecimal() else first
