"""Turns a run's errors into candidates for its cause: one for each kind of error, oldest first."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from knowledge.diagnose.causes import ENDINGS, WAITS
from knowledge.diagnose.errors import Error
from knowledge.diagnose.recovery import is_recovered
from knowledge.diagnose.runs import Run
from knowledge.diagnose.timeline import Timeline
from knowledge.logs.phrases import SAVING_CODE, TRAINING_CODE, Tag
from knowledge.logs.times import seconds_between
from knowledge.model import Cause, Log

CLOSE = 8
"""At most this many ordinary lines lie between an error and what it led to."""
_FAR = 60


class Tier(IntEnum):
    """The cause is the candidate in the highest tier."""

    RULED_OUT = 0
    BARE_FAILURE = 1
    HINT = 2
    SYMPTOM = 3
    ERROR = 4
    ENDING = 5
    FAULT = 6
    VERDICT = 7


@dataclass(eq=False)
class Candidate:
    error: Error
    timeline: Timeline
    is_recovered: bool = False
    output_after: int = 0
    """This many ordinary lines lie between the error and the next sign of failure."""
    tier: Tier = Tier.RULED_OUT
    reason: str = ""

    @property
    def persists(self) -> bool:
        return len(self.error.repeats) >= 2 and self.output_after <= 1

    @property
    def is_long_ago(self) -> bool:
        """True if the job printed so much afterwards that it has probably lived with the error."""
        error = self.error
        if error.cause in WAITS:
            return self.output_after > _FAR and not (error.is_fatal or error.has(Tag.EVENT))
        is_slight = error.weight == "generic" and not error.is_exception
        return self._can_be_survived and self.output_after > (CLOSE if is_slight else _FAR)

    @property
    def saw_start_up(self) -> bool:
        return self._can_be_survived and self.count_after(Tag.START_UP, Tag.RUN_START) > 0

    @property
    def _can_be_survived(self) -> bool:
        lasts = self.error.weight == "decisive" or self.error.cause in (Cause.NUMERICAL, *WAITS)
        return not (lasts or self.error.is_fatal)

    @property
    def ends_well(self) -> bool:
        """True if the work was over, as it is when a script's last `cp` fails."""
        error, count = self.error, self.timeline.count
        is_tidying = error.is_housekeeping and count(Tag.PROGRESS, 0, error.start) > 0
        return is_tidying or count(Tag.COMPLETED, error.start - CLOSE, error.end + CLOSE + 1) > 0

    @property
    def is_teardown(self) -> bool:
        """True if a helper process was stopped or lost just after the work was said to be done."""
        error = self.error
        is_end = error.is_fatal or error.is_death or error.has(Tag.LAUNCHER_END)
        is_end |= not error.is_known and error.has(Tag.ERROR)  # such as the job's exit code
        is_stop = error.role == "symptom" and bool(error.hit) and not is_end
        return is_stop and self.timeline.count(Tag.COMPLETED, error.start - CLOSE, error.start) > 0

    @property
    def was_side_work(self) -> bool:
        """True if the job caught it outside training and saving, and then said that it was done."""
        error = self.error
        if not error.was_caught or not self.timeline.count(Tag.PROGRESS, 0, error.start):
            return False
        called = (frame.function or "" for raised in error.chain for frame in raised.frames[1:])
        if any(re.search(code, name) for name in called for code in (TRAINING_CODE, SAVING_CODE)):
            return False
        # The timeline takes the lines just under an exception for part of its message.
        following = error.lines[error.end + 1 : error.end + CLOSE + 1]
        return any(Tag.COMPLETED in line.tags for line in following)

    def count_after(self, *tags: Tag) -> int:
        start, rank = self.error.end + 1, self.error.rank
        return sum(self.timeline.count(tag, start, rank=rank) for tag in tags)

    def comes_before(self, other: Candidate) -> bool:
        mine, theirs, blocks = self.error, other.error, self.timeline.blocks
        # `srun --label` puts a rank before the scheduler's own lines too.
        is_the_schedulers = mine.cause in ENDINGS and mine.is_plain_cause and not mine.is_exception
        if other.timeline is not self.timeline or mine.rank == theirs.rank or is_the_schedulers:
            return other.timeline is self.timeline and mine.at < theirs.at
        return blocks[mine.at] < blocks[theirs.at]

    def place(self) -> tuple[object, ...]:
        """Orders errors that have no times. Among ranks, the one that differs comes first."""
        error, log = self.error, self.timeline.log
        in_log = self.timeline.blocks[error.at] if error.lines else 0, len(error.repeats)
        return not error.lines, log.from_platform, log.name, *in_log, error.rank or 0, error.at

    @cached_property
    def time(self) -> float | None:
        return self.timeline.log.ended or self.timeline.time_before(self.error.at, self.error.rank)


def candidates_of(run: Run, facts: Sequence[Error]) -> list[Candidate]:
    kinds: dict[tuple[str, bool, bool], list[Candidate]] = defaultdict(list)
    working = {each for each in run.outputs if each.has_worked}
    for output in run.outputs:
        timeline = output.timeline
        for error in output.errors:
            # That one of a job's files stops means nothing if another shows its work.
            is_no_hang = error.rule and error.rule.only_at_end and working - {output}
            went_on = bool(is_no_hang) or is_recovered(error, timeline)
            each = Candidate(error, timeline, went_on, timeline.output_after(error))
            kinds[error.kind, each.is_recovered, timeline.log.from_platform].append(each)
    no_log = Timeline(Log.of("", ""), (), ())
    return [*map(_folded, kinds.values()), *(Candidate(fact, no_log) for fact in facts)]


def oldest_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Orders by time if different processes printed the errors and all have one, else by place."""
    ordered = sorted(candidates, key=Candidate.place)
    sources = {(each.timeline, each.error.rank) for each in ordered}
    if len(sources) > 1 and all(each.time for each in ordered):
        first = ordered[0].time or 0
        ordered.sort(key=lambda each: seconds_between(first, each.time or 0))
    return ordered


def _folded(alike: list[Candidate]) -> Candidate:
    """The first of the gravest stands for the rest, but for a warning or a wait the last does."""
    severity = max(each.error.severity for each in alike)
    gravest = oldest_first([each for each in alike if each.error.severity is severity])
    head = gravest[-1 if gravest[0].error.is_soft or gravest[0].error.cause in WAITS else 0]
    head.error.repeats = [c.error for c in sorted(alike, key=Candidate.place) if c is not head]
    head.output_after = min(each.output_after for each in alike)
    return head
