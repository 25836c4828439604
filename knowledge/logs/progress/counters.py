"""Picks, from all that one process counts, the counter of its training steps."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from knowledge.logs.progress.marks import COUNTS, Mark, Reading

_ENDS = 8
_SAMPLES = 40


@dataclass(eq=False)
class Counter:
    """Holds the lines of one bar, or of one kind of line that counts steps or epochs."""

    marks: list[Mark]
    epoch_began: int = -1
    """This is the position of the last line about an epoch before the counter's last line."""

    @cached_property
    def samples(self) -> list[Mark]:
        """These are the lines that are read: both ends, and some evenly spread between."""
        middle = self.marks[_ENDS:-_ENDS]
        spread = middle[:: len(middle) // _SAMPLES + 1]
        return [*self.marks[:_ENDS], *spread, *self.marks[_ENDS:][-_ENDS:]]

    @cached_property
    def stretch(self) -> list[Mark]:
        """These are the samples since the count last started again."""
        return self.samples[max(self._restarts, default=0) :]

    @cached_property
    def _restarts(self) -> list[int]:
        return [
            at
            for at, (first, second) in enumerate(pairwise(self.samples), 1)
            if _starts_again(first.reading, second.reading)
        ]

    @cached_property
    def last(self) -> Mark:
        """Ranks that share a file with no prefix may print their last steps in any order."""
        recent = (mark for mark in self.stretch[-_ENDS:] if mark.at >= self.epoch_began)
        return max(reversed(list(recent)), key=lambda mark: order(mark.reading))

    @property
    def has_restarted(self) -> bool:
        return bool(self._restarts)

    @property
    def was_completed_before(self) -> bool:
        """True if the count reached its total, and then started again."""
        earlier = (mark.reading for mark in self.marks if mark.at < self.stretch[0].at)
        return self.has_restarted and any(0 < (each.total or 0) == each.step for each in earlier)

    @property
    def interval(self) -> int:
        """This many steps, or epochs, lie between two of its last lines."""
        counts = [_count(mark.reading) for mark in self.stretch[-_ENDS:]]
        return max([1, *(second - first for first, second in pairwise(counts))])

    @cached_property
    def is_per_epoch(self) -> bool:
        """True if the steps are known to start again in each epoch."""
        if self.last.shows == "bar":
            return False
        if (stated := self.last.kind.format.get("per_epoch")) is not None:
            return bool(stated)
        if self.last.reading.epoch is None and self.last.reading.elapsed is None:
            return len(self._restarts) > 1  # a single one is a new run, or follows a warm-up
        return bool(self._restarts)

    @cached_property
    def is_global(self) -> bool:
        """True unless the steps may be counted within an epoch."""
        if self.last.reading.step is None or self.is_per_epoch:
            return False
        epochs = {mark.reading.epoch for mark in self.samples}
        is_stated = self.last.kind.format.get("per_epoch") is False
        return is_stated or epochs == {None} or len(epochs) > 1

    def before(self, at: int) -> Mark | None:
        index = bisect_right(self.marks, at, key=lambda mark: mark.at)
        return self.marks[index - 1] if index else None

    def after(self, at: int) -> Mark | None:
        index = bisect_left(self.marks, at + 1, key=lambda mark: mark.at)
        return self.marks[index] if index < len(self.marks) else None


def order(reading: Reading) -> tuple[int, int]:
    return reading.epoch or 0, reading.step or 0


def _count(reading: Reading) -> int:
    return reading.epoch or 0 if reading.step is None else reading.step


def training_counters(marks: Sequence[Mark]) -> list[Counter]:
    """Returns the counters of the last stage of training, such as its epochs and its steps."""
    counters: dict[object, Counter] = {}
    beside_a_loss: dict[Counter, None] = {}
    bar: Counter | None = None
    epoch_began = -1
    for mark in marks:
        if mark.shows in ("training", "bar"):
            sample = mark.kind.sample
            if sample.step is None and sample.epoch is None:
                continue
            key = (mark.kind.format["id"], sample.label, sample.total, sample.step is None)
            if not (counter := counters.get(key)):
                counter = counters[key] = Counter([])
            counter.marks.append(mark)
            if sample.step is None:
                epoch_began = mark.at
            elif sample.elapsed is not None:
                counter.epoch_began = epoch_began
            bar = counter if mark.shows == "bar" else None
        elif mark.shows == "loss" and bar:
            beside_a_loss[bar] = None
        elif mark.shows in COUNTS:
            bar = None
    bars = [counter for counter in counters.values() if counter.marks[0].shows == "bar"]
    found = [counter for counter in counters.values() if counter.marks[0].shows == "training"]
    proven = dict.fromkeys(_outermost(each, bars) for each in beside_a_loss)
    found += proven or _bar_of_loop(bars, marks)
    return [counter for counter in found if not any(_replaces(other, counter) for other in found)]


def _outermost(bar: Counter, bars: Sequence[Counter]) -> Counter:
    """A loss that was held back in a buffer may be printed after the bar of an evaluation."""
    start, inner = bar.marks[0].at, bar.marks[-1].reading
    for other in bars:
        last = other.marks[-1]
        is_open = last.at > start or last.reading.step != last.reading.total
        is_longer = (last.reading.elapsed or 0) > 2 * (inner.elapsed or 0)
        if other.marks[0].at < start and is_open and is_longer and len(other.marks) > 1:
            return other
    return bar


def _bar_of_loop(bars: Sequence[Counter], marks: Sequence[Mark]) -> list[Counter]:
    """A loop's bar has its total, or else is the longest of those that ran while it did."""
    loops = [mark for mark in marks if mark.shows == "loop"] if bars else []
    totals = {mark.reading.total for mark in loops} - {None}

    def fits(bar: Counter) -> bool:
        last = bar.marks[-1]
        if totals:
            return last.reading.total in totals
        if any(bar.marks[0].at <= mark.at < last.at for mark in loops):
            return True
        is_in_loop = any(mark.at < last.at or 'File "' in mark.line.body for mark in loops)
        return is_in_loop and last.reading.step != last.reading.total

    return sorted(filter(fits, bars), key=lambda bar: bar.marks[-1].reading.elapsed or 0)[-1:]


def _replaces(later: Counter, earlier: Counter) -> bool:
    """Returns whether a counter began after another ended, and is not just its rare summary."""
    first, other = later.marks[0], earlier.marks[0]
    if first.at <= earlier.marks[-1].at or first.kind.sample.step is None:
        return False
    if first.unit != other.unit:
        return False
    is_alike = first.kind.format is other.kind.format
    return other.kind.sample.step is not None and (is_alike or len(later.marks) > 2)


def _starts_again(first: Reading, second: Reading) -> bool:
    if first.step is None or second.step is None:
        return second.epoch is not None and second.epoch < (first.epoch or 0) - 1
    if first.epoch != second.epoch:
        return second.step <= first.step - (first.epoch is None or second.epoch is None)
    return second.step < first.step / 2 and (first.step > 5 or first.step == first.total)
