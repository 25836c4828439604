"""Indexes one log, to answer what was printed before, after or between its errors."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from knowledge.diagnose.errors import Error
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag
from knowledge.logs.times import time_of
from knowledge.model import Cause, Log

_WORK = frozenset({Tag.BAR, Tag.PROGRESS, Tag.FINITE_LOSS})
_ANY_RANK = -1
_LINES_IN_A_GAP = 1000
_REACH = 200


class Timeline:
    """Ranks write to one log in no fixed order, so a question about one rank ignores the others."""

    def __init__(self, log: Log, lines: Sequence[Line], errors: Sequence[Error]) -> None:
        self.log, self.lines, self.errors = log, lines, errors
        self.is_of_one = len({line.speaker for line in lines} - {""}) < 2
        """True if the prefixes show no second process."""
        self._marks: dict[tuple[Tag, int | None], list[int]] = defaultdict(list)
        self._sizes = [0, *accumulate(len(line.body) + 1 + line.skipped_bytes for line in lines)]
        self._gaps = [at for at, line in enumerate(lines) if line.after_gap]
        self._first_crash = next((error.at for error in errors if error.is_fatal), len(lines))
        self._bars: dict[int | None, str] = {}
        self.error_at = {error.at: error for error in errors}
        links = [raised for error in errors for raised in error.chain]
        self._in_errors = {at for each in links for at in (each.start, each.at, *each.more[:3])}
        self._in_errors |= {error.at for error in errors if error.role != "warning"}
        failures = {error.start for error in errors if error.is_grave}
        self.blocks: list[int] = []
        """For each line, this is where its stretch of lines with rank prefixes begins."""
        for at, line in enumerate(lines):
            for tag in (*self._tags(at, line), *([Tag.FAILURE] if at in failures else ())):
                self._marks[tag, line.rank].append(at)
                self._marks[tag, _ANY_RANK].append(at)
            is_in_block = at > 0 and line.rank is not None and lines[at - 1].rank is not None
            self.blocks.append(self.blocks[-1] if is_in_block else at)

    def count(self, tag: Tag, start: int, stop: int | None = None, rank: int | None = None) -> int:
        """Counts lines with a tag. For a rank, they are its own and those with no rank prefix."""
        stop = len(self.lines) if stop is None else stop
        lists = self._positions(tag, rank)
        return max(sum(bisect_left(at, stop) - bisect_left(at, start) for at in lists), 0)

    def first(self, tag: Tag, start: int, rank: int | None = None) -> int:
        """Returns the position of the next line with a tag, or else the end of the log."""
        later = (at[bisect_left(at, start) :][:1] for at in self._positions(tag, rank))
        return min((at[0] for at in later if at), default=len(self.lines))

    def positions(self, tag: Tag) -> Sequence[int]:
        return self._marks[tag, _ANY_RANK]

    def size(self, start: int, stop: int) -> int:
        return self._sizes[stop] - self._sizes[start]

    def output_after(self, error: Error) -> int:
        """Counts the ordinary lines between an error and the next sign of failure."""
        start, rank = error.end + 1, error.line.rank
        stop = self.first(Tag.FAILURE, start, rank)
        gaps = bisect_right(self._gaps, stop) - bisect_left(self._gaps, start)
        return self.count(Tag.ORDINARY, start, stop, rank) + gaps * _LINES_IN_A_GAP

    def time_before(self, at: int, rank: int | None = None) -> float | None:
        """Returns the time on this line, or on the nearest line above that has one."""
        above = reversed(self.lines[max(at - _REACH, 0) : at + 1])
        return _first_time(line for line in above if rank is None or line.rank == rank)

    def time_after(self, start: int, stop: int | None = None) -> float | None:
        """Returns the first time on a line near the start of this range."""
        return _first_time(self.lines[start:stop][:_REACH])

    def _positions(self, tag: Tag, rank: int | None) -> list[list[int]]:
        return [self._marks[tag, key] for key in ((_ANY_RANK,) if rank is None else (rank, None))]

    def _tags(self, at: int, line: Line) -> frozenset[Tag]:
        """Returns a line's tags, less those that only make it look like the job's work."""
        tags, error = line.tags, self.error_at.get(at)
        if error and error.cause is Cause.NUMERICAL and not error.is_exception:
            return tags - {Tag.FINITE_LOSS}
        if Tag.ECHO in tags:
            return tags & {Tag.START_UP}
        if at in self._in_errors or line.is_quoted or line.level == "error":
            return tags & {Tag.LAUNCHER_END, Tag.RUN_START}
        if Tag.TEARDOWN in tags:
            return tags & {Tag.RUN_START, Tag.START_UP} if "wandb:" in line.body else frozenset()
        if Tag.TRANSFER in tags and at > self._first_crash:
            return frozenset()  # scripts and trackers upload what a crashed program left
        if Tag.BAR in tags:
            # A bar is drawn once more when its process exits, at the position that it had.
            position = line.body.partition(" [")[0]
            if position == self._bars.get(line.rank):
                return tags - _WORK
            self._bars[line.rank] = position
        if Tag.RETROSPECT in tags:
            tags -= {Tag.FINITE_LOSS}
        if Tag.BAR in tags or (Tag.PROGRESS in tags and line.level == "info"):
            tags |= {Tag.UNBUFFERED}
        is_ordinary = Tag.REPORT not in tags and line.level != "warning"
        return tags | {Tag.ORDINARY} if is_ordinary else tags


def _first_time(lines: Iterable[Line]) -> float | None:
    return next((time for line in lines if (time := time_of(line.text)) is not None), None)
