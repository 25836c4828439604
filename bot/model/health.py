"""Defines what the watcher remembers of a running job. None of it is the job's own text."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from statistics import median
from typing import NamedTuple

from knowledge.logs.progress.glimpse import Glimpse
from knowledge.model import Health, Progress

TROUBLES = {
    Health.HUNG: "may be hung",
    Health.NAN: "its loss is NaN",
    Health.SLOWED: "has slowed down",
    Health.LATE: "will not finish in time",
}
RECENT_SPANS = 5


class Span(NamedTuple):
    """A job did this many steps, from `start` on, between two checks."""

    start: int
    steps: int
    seconds: float

    @property
    def speed(self) -> float:
        return self.seconds / self.steps


@dataclass(frozen=True)
class Speed:
    counted_at: datetime | None = None
    """The job's latest step was first seen at this time."""
    spans: tuple[Span, ...] = ()
    usual: float | None = None
    """While the job is slow, this is the seconds that a step took before."""
    slow_since: int | None = None

    @property
    def recent(self) -> float | None:
        """This is the seconds that a step takes now. An evaluation does not change it."""
        spans = self.spans[-RECENT_SPANS:]
        return median(span.speed for span in spans) if spans else None


@dataclass(frozen=True)
class Meter:
    """Records the CPU time that a stalled job had used when it was last seen to be busy."""

    busy_at: datetime
    cpu_seconds: float
    read_at: datetime


@dataclass(frozen=True)
class Rhythm:
    """Records how often a running job moves on: by a step if it trains, and else by printing."""

    mark: str
    probed_at: datetime
    printed_at: datetime
    """The job last moved on at this time."""
    gaps: tuple[float, ...] = ()
    """At most this many seconds lay between its latest moves."""
    longest: float = 0
    """This is the longest pause, in seconds, after which it is known to have moved on."""
    size: int | None = None
    seen: Glimpse = field(default_factory=Glimpse)
    routine: frozenset[int] = frozenset()
    """These stand for the kinds of line that it prints while it trains."""
    has_printed_since: bool = False
    """True if it has printed other lines since it last moved on."""
    is_unchanged: bool = False
    """True if the last check found no new output."""
    bursts: int = 0
    """This many of its latest moves were a buffer's worth of output after a pause."""
    nan_since: datetime | None = None
    longest_nan: float = 0
    """Its loss has been finite again after being NaN for this many seconds."""
    speed: Speed = Speed()
    meter: Meter | None = None
    deadline: datetime | None = None
    health: Health = Health.WELL
    reported: Health | None = None
    """The watcher last acted on this health."""
    outer: str | None = None
    """If its alert is about the job that runs as this one, this is that job's uid."""

    @property
    def is_training(self) -> bool:
        """The first step may include compiling, so it does not count."""
        return (self.seen.done or 0) > 1 and not self.seen.is_over

    @property
    def seconds_left(self) -> float | None:
        left, speed = self.seen.left, self.speed.recent
        return left * speed if left and speed and not self.seen.is_sweep else None


@dataclass(frozen=True)
class Known:
    """This is what a list of jobs can say about a running job without asking its platform."""

    reached: str | None
    """This is a phrase such as "step 320 of 700"."""
    trouble: str | None
    progress: Progress | None
    seconds_left: float | None
