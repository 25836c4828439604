"""Recognises a job that trains several times, so that one run's steps are not given as its own."""

from __future__ import annotations

from collections.abc import Sequence

from knowledge.logs.progress.counters import order
from knowledge.logs.progress.marks import Mark
from knowledge.logs.progress.training import Sweep


def latest_run(by_process: list[list[Mark]]) -> tuple[list[list[Mark]], Sweep | None]:
    """Takes the marks of one file. In a sweep, only those since the last run began are kept."""
    borders = [mark for marks in by_process for mark in marks if mark.shows == "trial"]
    if not borders:
        return by_process, None
    steps = [m for marks in by_process for m in marks if m.shows in ("training", "loss")]
    steps.sort(key=lambda mark: mark.at)
    for last in sorted({m.kind.format["id"]: m for m in borders}.values(), key=lambda m: -m.at):
        alike = [mark for mark in borders if mark.kind.format is last.kind.format]
        if _divide_runs(alike, steps):
            kept = ([mark for mark in marks if mark.at > last.at] for marks in by_process)
            return [marks for marks in kept if marks], Sweep(last.reading.step)
    return by_process, None


def _divide_runs(borders: Sequence[Mark], steps: Sequence[Mark]) -> bool:
    """A numbered line ends a trial. Headings count only if they differ and have steps between."""
    first, last = borders[0], borders[-1]
    differ = len({mark.line.body for mark in borders}) > 1
    if last.reading.step is not None:
        return differ or any(mark.at > last.at for mark in steps)
    before = [mark for mark in steps if first.at < mark.at < last.at]
    after = next((mark for mark in steps if mark.at > last.at), None)
    return differ and bool(before) and not (after and _counts_on(before, after))


def _counts_on(before: Sequence[Mark], after: Mark) -> bool:
    """Returns whether the count passed a heading without starting again."""
    alike = (mark for mark in reversed(before) if mark.kind.format is after.kind.format)
    previous = next(alike, None)
    return previous is not None and order(after.reading) > order(previous.reading)
