"""Says where one process stood in its training, and what its loss was."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from knowledge.logs.lines import Line
from knowledge.logs.progress.counters import Counter, order, training_counters
from knowledge.logs.progress.marks import COUNTS, Mark, Reading
from knowledge.logs.progress.training import Activity, Position

_ACTIVITIES = {
    **dict.fromkeys(("bar", "other")),
    **dict.fromkeys(("loading", "resumed"), "loading"),
    **{name: name for name in ("evaluation", "data", "saving")},
}
_LAST_BARS = 50
_SHORTEST_WORK = 30
"""A bar that finished in fewer seconds was part of starting up."""
_TRANSFER = re.compile(r"(?i)download|upload|B/s|files?/s|examples/s|shards")


@dataclass
class Process:
    lines: Sequence[Line]
    """These are all the lines of its file, including those of other processes."""
    marks: list[Mark]

    @cached_property
    def counters(self) -> list[Counter]:
        return training_counters(self.marks)

    @cached_property
    def counter(self) -> Counter | None:
        return max(self.counters, key=worth, default=None)

    @cached_property
    def losses(self) -> list[Mark]:
        """These are the lines that give the training loss."""
        counted = {mark.at for counter in self.counters for mark in counter.marks}
        marks = (
            mark
            for mark in self.marks
            if mark.shows == "loss" or (mark.shows == "training" and mark.at in counted)
        )
        return [mark for mark in marks if mark.kind.sample.loss is not None]

    @cached_property
    def activity(self) -> Activity:
        """This is what the process did last. It has no name if the last bar does not say."""
        counted = {counter.marks[-1].at for counter in self.counters}
        for mark in reversed(self.marks):
            if mark.at in counted or mark.shows in ("training", "loss", "saved"):
                return Activity("training")
            if mark.shows in _ACTIVITIES:
                return Activity(_ACTIVITIES[mark.shows], "100%" in mark.line.body)
        return Activity()

    @cached_property
    def open_bar(self) -> Reading | None:
        """This is the unfinished bar that had run longest, among the last few of any purpose."""
        bars = [mark for mark in self.marks if mark.shows in COUNTS][-_LAST_BARS:]
        last_draws = {mark.kind.sample.total: mark for mark in bars}.values()
        return max(
            (
                reading
                for mark in last_draws
                if (reading := mark.reading).elapsed
                and 0 < (reading.step or 0) < (reading.total or 0)
            ),
            key=lambda reading: reading.elapsed or 0,
            default=None,
        )

    @cached_property
    def last_bar(self) -> Reading | None:
        """This is the last bar, unless it is known to be for loading, data or an evaluation."""
        mark = next((mark for mark in reversed(self.marks) if mark.shows in COUNTS), None)
        if not mark or mark.shows not in ("bar", "other") or _TRANSFER.search(mark.line.body):
            return None
        bar = mark.reading
        if bar.step is None or not bar.total:
            return None
        return bar if bar.step < bar.total or (bar.elapsed or 0) >= _SHORTEST_WORK else None

    @cached_property
    def has_finished(self) -> bool:
        last = self.counter.last if self.counter else None
        ends = [mark.at for mark in self.marks if mark.shows == "finished"]
        # A bar is drawn once more after the trainer's summary.
        slack = 5 if last and last.reading.elapsed is not None else 0
        return bool(ends) and (not last or ends[-1] >= last.at - slack)

    def position(self, at: int) -> Position | None:
        """Returns the last step that was printed at or before a line."""
        if not self.counter or not (mark := self.counter.before(at)):
            return None
        counter, reading = self.counter, mark.reading
        if reading.step is None:
            is_known = reading.epoch is not None
            position = Position(
                epoch=reading.epoch, epochs=reading.epochs, is_from_zero=_is_from_zero(counter)
            )
            return position if is_known else None
        outer = self._epochs
        if counter.is_global and not (outer and _is_inside(counter, outer)):
            return Position(reading.step, reading.total, unit=mark.unit)
        epoch, epochs = reading.epoch, reading.epochs
        if epoch is None and outer and (said := outer.before(mark.at)):
            # A line with an epoch's loss, like a bar over epochs, counts those that are done.
            is_done = said.reading.loss is not None or said.reading.elapsed is not None
            epoch, epochs = (said.reading.epoch or 0) + is_done, said.reading.epochs
            epoch = min(epoch, epochs or epoch)
        is_from_zero = _is_from_zero(counter)
        if reading.epoch is None and outer and outer.last.reading.elapsed is None:
            is_from_zero = _is_from_zero(outer)
        return Position(reading.step, reading.total, epoch, epochs, True, is_from_zero, mark.unit)

    @property
    def ends_in_training(self) -> bool:
        """True if the last line of its file is a training step or its loss."""
        end = next((at for at in reversed(range(len(self.lines))) if self.lines[at].body), None)
        last = [each.marks[-1] for each in self.counters] + self.losses[-1:]
        return any(mark.at == end for mark in last)

    @cached_property
    def _epochs(self) -> Counter | None:
        of_epochs = (each for each in self.counters if each.last.reading.step is None)
        return max(of_epochs, key=lambda counter: counter.last.at, default=None)


def _is_from_zero(counter: Counter) -> bool:
    first = counter.marks[0]
    return first.reading.epoch == 0 or bool(first.kind.format.get("epochs_from_zero"))


def _is_inside(steps: Counter, epochs: Counter) -> bool:
    """Returns whether a bar that seems to count global steps may cover only one epoch."""
    first, last = steps.marks[0], steps.last
    if last.shows == "bar":
        return steps.has_restarted
    if last.reading.elapsed is None:
        return False
    passed = {mark.reading.epoch for mark in epochs.samples if first.at < mark.at < last.at}
    # Some logs keep only the last drawing of each bar.
    has_grown = (first.reading.step or 0) < 0.9 * (last.reading.step or 0)
    return epochs.marks[-1].at < first.at or (len(passed) > 1 and not has_grown)


def worth(counter: Counter) -> tuple[float, ...]:
    """Steps say more than epochs, and global steps most. Then the furthest counter is the best."""
    reading = counter.last.reading
    return (
        reading.step is not None,
        counter.is_global,
        *((0, reading.step or 0) if counter.is_global else order(reading)),
        reading.total or reading.epochs or 0,
        len(counter.marks),
        reading.elapsed or 0,
    )
