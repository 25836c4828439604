"""Finds where each run begins, in a log with requeues, restarts or appended output."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from knowledge.diagnose.causes import ENDINGS, LEFT_BY_A_CRASH
from knowledge.diagnose.errors import Error
from knowledge.diagnose.timeline import Timeline
from knowledge.logs.phrases import OUTPUT_OF_A_RUN, Tag
from knowledge.logs.times import seconds_between
from knowledge.model import Cause

STEPS = 3
"""This many lines of progress show that a program is at work."""
MANY_STEPS = 40
"""This is more lines of progress than the other ranks print while one is dying."""
_BUFFER = 16 * 1024
"""Python holds back up to this much standard output, and may print it after the traceback."""
_OPENING = 50
_DAY = 24 * 3600
_DIGITS = re.compile(r"\d")


def starts_of_runs(timeline: Timeline, job_failed: bool) -> list[int]:
    """Walks from each failure to the next, and asks whether a new run began between them."""
    starts = [0]
    failures = [error for error in timeline.errors if error.is_grave or error.is_plain_cause]
    openings = [*timeline.positions(Tag.RUN_START), *_repeats_of_first_line(timeline, failures)]
    run = _RunSoFar(timeline, openings, job_failed, 0)
    for error, following in zip(failures, [*failures[1:], None], strict=False):
        run.add(error)
        if run.has_failed and (start := run.next_run(error.end + 1, following)) is not None:
            run = _RunSoFar(timeline, openings, job_failed, start)
            starts.append(start)
    # With no failure between them, two runs differ in that each announced itself and trained.
    first_loss = timeline.first(Tag.FINITE_LOSS, run.start)
    restarts = (at for at in openings if at > first_loss and timeline.count(Tag.FINITE_LOSS, at))
    return starts if run.has_failed else [*starts, *sorted(restarts)]


def _repeats_of_first_line(timeline: Timeline, failures: Sequence[Error]) -> list[int]:
    """A job that is run again into the same file begins with the same line."""
    first = next((at for at, line in enumerate(timeline.lines[:5]) if len(line.body) > 11), None)
    if first is None or not failures or failures[0].start <= first:
        return []
    line = timeline.lines[first]
    opening = _DIGITS.sub("", line.body[:60])
    own = ((at, each) for at, each in enumerate(timeline.lines) if each.speaker == line.speaker)
    again = [at for at, each in own if _DIGITS.sub("", each.body[:60]) == opening]
    is_banner = line.level not in ("warning", "error") and Tag.PROGRESS not in line.tags
    is_banner &= any(map(str.isalpha, opening))
    return again if is_banner and len(again) <= len(failures) + 1 else []


@dataclass
class _RunSoFar:
    timeline: Timeline
    openings: Sequence[int]
    job_failed: bool
    start: int
    has_failed: bool = False
    crash: Error | None = None
    is_reported: bool = False
    """True once a launcher or the scheduler has said that the run's processes are gone."""
    is_cancelled: bool = False
    wordings: set[str] = field(default_factory=set)
    scripts: set[str] = field(default_factory=set)
    environments: set[str] = field(default_factory=set)

    def add(self, error: Error) -> None:
        self.has_failed |= error.is_grave
        self.crash = self.crash or (error if error.is_fatal else None)
        self.is_cancelled |= error.cause in ENDINGS and error.weight == "decisive"
        self.is_reported |= self.is_cancelled or Tag.LAUNCHER_END in error.line.tags
        self.wordings.add(error.wording)
        self.scripts |= {error.script} - {""}
        self.environments |= {error.environment} - {""}

    @property
    def _is_over(self) -> bool:
        """True if the run's only process has crashed, or all of them are reported gone."""
        line = self.crash and self.crash.line
        is_alone = line and not line.is_uncaught and (not line.speaker or self.timeline.is_of_one)
        return self.is_reported or bool(is_alone)

    def next_run(self, start: int, following: Error | None) -> int | None:
        """Returns where a new run begins between a failure and the next, if one does."""
        timeline = self.timeline
        stop = following.start if following else len(timeline.lines)
        # While its peers live, a slow rank may still be starting, and warn as programs do then.
        signs = [*self.openings, timeline.first(Tag.START_UP, start) if self._is_over else stop]
        opening = min((at for at in signs if start <= at < stop), default=None)
        if following and self._is_next_step(following):
            return None
        if following:
            is_new = self._fails_anew(start, following, opening is not None)
        else:
            is_new = self._got_further(opening) or self._started_over(start, opening)
        if not (is_new or self._works_anew(start, stop, opening, following)):
            return None
        # Steps that come before the opening are the old run's, which printed them as it died.
        late = (at + 1 for at in timeline.positions(Tag.PROGRESS) if start <= at < (opening or 0))
        return max(late, default=start)

    def _works_anew(self, start: int, stop: int, opening: int | None, end: Error | None) -> bool:
        """Tells new work from that of the other ranks, and from output that a buffer held back."""
        count = self.timeline.count
        # What a script does after a crash, such as an upload, does not explain the job's failure.
        is_unexplained = end.is_only_an_ending and not end.is_known if end else self.job_failed
        steps = count(Tag.FINITE_LOSS if is_unexplained else Tag.PROGRESS, opening or start, stop)
        unbuffered = count(Tag.UNBUFFERED, start, stop)
        if steps and count(Tag.COMPLETED, start, stop) and not end:
            return bool(opening or self.is_reported or (self.crash and unbuffered))
        is_dying = bool(end and end.may_be_an_effect)
        if opening:
            # The other ranks can go on loading after one has died, but they cannot train.
            has_peers = is_dying and not self.is_reported
            return (count(Tag.FINITE_LOSS, opening, stop) if has_peers else steps) >= STEPS
        if steps < STEPS or not self._is_over:
            return False
        if self.is_cancelled:  # a job that ignores SIGTERM works on, and says nothing else
            return count(Tag.ORDINARY, start, stop) - steps >= STEPS
        is_long = steps >= MANY_STEPS and self.timeline.size(start, stop) > _BUFFER
        if is_dying:
            return is_long and self.is_reported
        return is_long or self.is_reported or unbuffered >= STEPS

    def _fails_anew(self, start: int, error: Error, has_opened: bool) -> bool:
        """Returns whether the next error belongs to another run than the failures before it."""
        if error.is_only_an_ending:
            return has_opened and self.is_cancelled
        if self._is_another_program(start, error):
            return True
        if error.may_be_an_effect or error.wording in self.wordings:
            return has_opened and self.is_cancelled
        if has_opened or not self._is_over:
            return has_opened and (self._is_over or not self.crash)
        said_more = self.timeline.count(Tag.ORDINARY, start, error.start) >= STEPS
        is_reported_later = self.timeline.count(Tag.LAUNCHER_END, error.end) > 0
        if not error.script:  # it is a message, or a worker's exception
            if error.weight == "decisive" or error.cause in ENDINGS:
                return False
            is_final = error.weight == "specific" or (self.is_reported and is_reported_later)
            return is_final and (said_more or (self.is_reported and not self.is_cancelled))
        if self.is_cancelled or error.line.is_uncaught:
            return said_more  # SIGTERM makes programs raise anything, and other nodes fail late
        return self.is_reported or not is_reported_later

    def _got_further(self, opening: int | None) -> bool:
        """Returns whether a later run printed more than the crashed one had, with no error."""
        if not (self.crash and opening and any(at < self.crash.start for at in self.openings)):
            return False
        return STEPS <= self.crash.start - self.start < len(self.timeline.lines) - opening

    def _started_over(self, end: int, opening: int | None) -> bool:
        """Once a run has trained, no slow rank is left to print its first lines again."""
        timeline = self.timeline
        trained = timeline.first(Tag.PROGRESS, self.start)
        if self.job_failed or not (opening and trained < end and self._is_over):
            return False
        before = self._first_lines(self.start, trained)
        return len(before & self._first_lines(opening, len(timeline.lines))) >= STEPS

    def _first_lines(self, start: int, stop: int) -> set[str]:
        lines = self.timeline.lines[start : min(stop, start + _OPENING)]
        own = (line for line in lines if Tag.REPORT not in line.tags and line.level != "warning")
        return {_DIGITS.sub("", line.body) for line in own}

    def _is_another_program(self, start: int, error: Error) -> bool:
        """Compares the script, the Python environment and the clock."""
        before = self.timeline.time_before(start - 1)
        after = self.timeline.time_after(start, error.end + STEPS)
        pause = seconds_between(before, after) if before and after else 0
        if self._is_over and not -_DAY < pause < 30 * _DAY:
            return True
        # The pods or actors of one job may run different programs, but its ranks do not.
        is_comparable = self._is_over or bool(self.crash and self.crash.line.is_uncaught)
        pairs = ((error.script, self.scripts), (error.environment, self.environments))
        return is_comparable and any(own and seen and own not in seen for own, seen in pairs)

    def _is_next_step(self, error: Error) -> bool:
        """A job script goes on to its next program, which lacks the failed one's output."""
        if self.is_cancelled or error.cause not in LEFT_BY_A_CRASH:
            return False
        if error.cause is Cause.NOT_FOUND and re.search(OUTPUT_OF_A_RUN, error.line.body):
            return True
        folders = {PurePath(script).parent for script in self.scripts}
        return error.script not in ("", *self.scripts) and PurePath(error.script).parent in folders
