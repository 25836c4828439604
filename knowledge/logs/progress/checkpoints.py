"""Tells which of the checkpoints that a log names were really written."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.logs.progress.counters import order
from knowledge.logs.progress.marks import CHECKPOINTS, Mark
from knowledge.logs.progress.processes import Process

_STEP_IN_NAME = re.compile(
    r"(?i)(?:(?:^|/)checkpoint-|(?<![a-z])(?:steps?|iter(?:ation)?)[-_=]?)(\d{1,12})(?:\D[^/]*)?/?$"
)


@dataclass(frozen=True)
class Checkpoint:
    mark: Mark
    process: Process

    @property
    def name(self) -> str | None:
        return self.mark.reading.checkpoint

    @property
    def step(self) -> int | None:
        """This is the step that the line or the name states."""
        named = _STEP_IN_NAME.search(self.name or "")
        if self.mark.reading.step is not None or not named:
            return self.mark.reading.step
        before = self.printed_before
        is_an_epoch = before and int(named[1]) < (before.reading.step or 0) / 2
        return None if is_an_epoch else int(named[1])

    @property
    def printed_before(self) -> Mark | None:
        counter = self.process.counter
        return counter.before(self.mark.at) if counter else None


def written(process: Process, last_step: int | None) -> Iterator[Checkpoint]:
    """Yields one process's checkpoints, the newest first. `last_step` is that of the whole job."""
    marks, counter = process.marks, process.counter
    named = [mark for mark in marks if mark.shows in CHECKPOINTS]
    finished = max((mark.at for mark in marks if mark.shows == "finished"), default=-1)
    says_both = _says_both(named)
    for mark in reversed(named):
        checkpoint = Checkpoint(mark, process)
        if mark.shows == "saving":
            if says_both or not (mark.at < finished or _went_on(checkpoint, last_step)):
                continue
        elif mark.shows == "resumed" and last_step is None and not counter:
            continue  # it may be the very file that could not be loaded
        elif mark.shows == "resumed" and _gave_only_weights(checkpoint, last_step):
            continue
        if checkpoint.name or checkpoint.step is not None or checkpoint.printed_before:
            yield checkpoint


def _gave_only_weights(loaded: Checkpoint, last_step: int | None) -> bool:
    """Returns whether counting began afresh after a resume, as it does from pretrained weights."""
    if loaded.step is not None:
        return last_step is not None and last_step < loaded.step
    counter = loaded.process.counter
    if not counter or not (first := counter.after(loaded.mark.at)):
        return False
    position = loaded.process.position(first.at)
    if position and position.epoch is not None:
        return position.epoch <= (0 if position.is_from_zero else 1)
    second = counter.after(first.at)
    step = first.reading.step or 0
    return step <= max((second.reading.step or 0) - step if second else 0, 1)


def _says_both(marks: Sequence[Mark]) -> bool:
    """Returns whether the log reports the end of a save as well as its start."""
    ends = [at for at, mark in enumerate(marks) if at and mark.shows == "saved"]
    for at in ends[-2:]:
        start, end = marks[at - 1], marks[at]
        name = start.reading.checkpoint
        if start.shows == "saving" and name and name == end.reading.checkpoint:
            return True
    return False


def _went_on(checkpoint: Checkpoint, last_step: int | None) -> bool:
    counter, before = checkpoint.process.counter, checkpoint.printed_before
    if checkpoint.step is not None and last_step is not None:
        return last_step > checkpoint.step
    if not counter or counter.last.at < checkpoint.mark.at:
        return False
    return not before or order(counter.last.reading) != order(before.reading)
