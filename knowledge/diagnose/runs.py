"""Gathers a job's last run from all its files, leaving out those of earlier runs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from knowledge.diagnose.errors import Error
from knowledge.diagnose.restarts import STEPS, starts_of_runs
from knowledge.diagnose.timeline import Timeline
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.logs.times import seconds_between
from knowledge.model import Log, State


@dataclass(eq=False)
class Output:
    """The part of one log that its last run printed."""

    timeline: Timeline
    starts: Sequence[int]
    """Each of the log's runs begins at one of these positions."""

    @property
    def start(self) -> int:
        return self.starts[-1]

    @property
    def restarts(self) -> int:
        """Counts the earlier runs that were training when they failed."""
        count, runs = self.timeline.count, pairwise(self.starts)
        return sum(bool(count(Tag.PROGRESS, *run) and count(Tag.FAILURE, *run)) for run in runs)

    @cached_property
    def errors(self) -> list[Error]:
        return [error for error in self.timeline.errors if error.at >= self.start]

    @property
    def has_worked(self) -> bool:
        return self.timeline.count(Tag.PROGRESS, self.start) >= STEPS

    @cached_property
    def began(self) -> float | None:
        """A time on an error says nothing of when the program started."""
        stop = min((error.start for error in self.errors if not error.is_soft), default=None)
        return self.timeline.log.began or self.timeline.time_after(self.start, stop)

    @cached_property
    def crashed(self) -> float | None:
        """A time above the crash may be long before it, so only one at or below it counts."""
        crash = next((error for error in self.errors if error.is_fatal), None)
        return self.timeline.log.ended or self.timeline.time_after(crash.start) if crash else None


@dataclass(frozen=True)
class Run:
    outputs: Sequence[Output]
    earlier_errors: Sequence[Error]
    earlier_logs: Sequence[Log]

    @property
    def logs(self) -> list[tuple[Log, Sequence[Line]]]:
        return [(each.timeline.log, each.timeline.lines[each.start :]) for each in self.outputs]

    @property
    def restarts(self) -> int:
        counts = (max(each.restarts, each.timeline.log.attempt - 1) for each in self.outputs)
        return max(counts, default=0)


def last_run(timelines: Sequence[Timeline], state: State | None) -> Run:
    failed = state is State.FAILED
    outputs = [Output(timeline, starts_of_runs(timeline, failed)) for timeline in timelines]
    own = [output for output in outputs if not output.timeline.log.from_platform]
    # A later file stands for a new run only if that run failed by itself, or is all that we know.
    may_be_well = state in (None, State.SUCCEEDED)
    telling = [each for each in own if _has_failed(each) or (may_be_well and _has_trained(each))]
    attempt = max((each.timeline.log.attempt for each in telling), default=0)
    began = max((each.began for each in telling if each.began), default=None) if own[1:] else None
    earlier = {each for each in own if _is_before(each, attempt, began)}
    last = [each for each in outputs if each not in earlier]
    current = {error for output in last for error in output.errors}
    errors = [error for each in timelines for error in each.errors if error not in current]
    return Run(last, errors, [each.timeline.log for each in own if each in earlier])


def _has_failed(output: Output) -> bool:
    return any(e.is_fatal and e.is_known and not e.may_be_an_effect for e in output.errors)


def _has_trained(output: Output) -> bool:
    is_restart = output.timeline.log.attempt > 0 and output.has_worked
    return is_restart or output.timeline.count(Tag.FINITE_LOSS, output.start) >= STEPS


def _is_before(output: Output, attempt: int, began: float | None) -> bool:
    """Returns whether a file's process had crashed before the last run began."""
    if 0 < output.timeline.log.attempt < attempt:
        return True
    return bool(began and output.crashed and seconds_between(output.crashed, began) > 0)
