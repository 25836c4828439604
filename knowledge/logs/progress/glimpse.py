"""Reads, from the last few kilobytes of a running job's output, what the job is doing now."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from knowledge.logs.lines import Line, read_lines
from knowledge.logs.progress import read_progress
from knowledge.logs.progress.marks import Format, Mark, marks_by_process
from knowledge.logs.progress.training import LASTING_NANS, WARM_UP_STEPS, Position, Training
from knowledge.logs.scanning import Passage

_LAST_LINES = 10
_WORD = re.compile(r"\b[^\W\d]{4,}\b")
_ANNOUNCEMENT = re.compile(
    r"(?i)\b(?:evaluating|validating|testing|saving|checkpointing|(?:re)?compiling|uploading"
    r"|exporting|(?:running|starting|start|begin) (?:\w+ )?(?:eval|valid|test|checkpoint))"
)
_SERVER = re.compile(
    r"Uvicorn running on|Application startup complete|Avg prompt throughput|Started HTTPService"
    r"|Running on (?:local URL: +)?http|\"(?:GET|POST) /\S* HTTP/[\d.]+\" \d"
)


@dataclass(frozen=True)
class Glimpse:
    """It holds only numbers and short checksums, so it can be stored without redaction."""

    position: Position | None = None
    left: float | None = None
    """This many steps, or epochs, are still to do."""
    loss: float | None = None
    nans: int = 0
    """Its losses end with at least this many NaNs."""
    first_nan: Position | None = None
    """This is set if every loss in the tail is NaN, and is the step of the first."""
    is_nan: bool = False
    """True if the NaN has lasted."""
    activity: str | None = None
    is_over: bool = False
    """True if the training, or a sweep's trial, has reached its end."""
    is_sweep: bool = False
    work: frozenset[int] = frozenset()
    """These stand for the latest step, bar or checkpoint. A new one shows that work was done."""
    between_steps: frozenset[int] = frozenset()
    """These stand for the kinds of line that came before the last step."""
    since_work: frozenset[int] = frozenset()
    """These stand for the kinds of line with which the output ends, after its last sign of work."""
    is_mostly_work: bool = False
    has_announced: bool = False
    """True if it has said, since its last step, that it begins other work such as an evaluation."""
    is_server: bool = False
    """True if it serves requests, and so prints nothing while none come."""

    @property
    def done(self) -> int | None:
        """This counts steps over all epochs where the log allows it, and else as it prints them."""
        if not (position := self.position):
            return None
        if position.step is None:
            return position.epoch
        if position.is_in_epoch and position.epoch and position.total:
            return (position.epoch - (not position.is_from_zero)) * position.total + position.step
        return position.step


def glimpse(tails: Sequence[bytes], formats: Sequence[Format]) -> Glimpse:
    # Each drawing of a bar counts, since it may be the only place where the loss is printed.
    passages = (Passage(0, None, tail.replace(b"\r", b"\n")) for tail in tails)
    logs = [[line for line in read_lines([passage]) if line.body] for passage in passages]
    training = read_progress(logs, formats)
    position = training.position
    work = {_checksum((position.step, position.epoch))} if position else set()
    between, since, marked = set[int](), set[int](), 0
    has_announced = False
    for lines in logs:
        marks = sorted(_marks(lines, formats), key=lambda mark: mark.at)
        steps = [mark.at for mark in marks if mark.shows in ("training", "bar", "loss")]
        counted = _last_count(lines, position)
        work |= {_work(mark) for mark in marks[-1:]}
        between |= set(map(_kind, lines[: max([counted, *steps, 0])]))
        last = max([counted, *(mark.at for mark in marks[-1:])])
        since |= set(map(_kind, lines[last + 1 :][-_LAST_LINES:]))
        has_announced |= _any_match(_ANNOUNCEMENT, lines[last + 1 :])
        marked += len({mark.at for mark in marks})
    return Glimpse(
        position,
        training.pace.left,
        None if training.is_nan else training.loss,
        training.nans,
        None if training.last_finite else training.first_nan,
        training.has_lasting_nan,
        None if training.activity.is_over else training.activity.name,
        _is_over(training),
        training.sweep is not None,
        frozenset(work),
        frozenset(between),
        frozenset(since),
        2 * marked > sum(map(len, logs)),
        has_announced,
        any(_any_match(_SERVER, lines) for lines in logs),
    )


def continued(before: Glimpse, latest: Glimpse) -> Glimpse:
    """Keeps what the job showed earlier, where other lines have since pushed it out of the tail."""
    is_sweep, is_server = before.is_sweep or latest.is_sweep, before.is_server or latest.is_server
    merged = replace(latest, is_sweep=is_sweep, is_server=is_server)
    if not (latest.position or latest.is_sweep):
        is_over = before.is_over or latest.is_over
        merged = replace(merged, position=before.position, left=before.left, is_over=is_over)
    if latest.loss is None and not latest.is_sweep:
        merged = _with_earlier_losses(before, merged)
    if not latest.work:
        merged = replace(merged, work=before.work, activity=before.activity)
        merged = replace(merged, has_announced=before.has_announced or latest.has_announced)
    return merged


def _with_earlier_losses(before: Glimpse, latest: Glimpse) -> Glimpse:
    """A loss that is printed rarely may be in the tail only once, or not at all."""
    if not latest.nans:
        kept = replace(latest, loss=before.loss, nans=before.nans, first_nan=before.first_nan)
        return replace(kept, is_nan=before.is_nan)
    if not (before.nans and latest.first_nan):
        return latest
    nans = max(latest.nans, before.nans + (latest.first_nan != before.first_nan))
    has_lasted = nans >= LASTING_NANS and (latest.done or 0) > WARM_UP_STEPS
    return replace(latest, nans=nans, is_nan=latest.is_nan or before.is_nan or has_lasted)


def _any_match(pattern: re.Pattern[str], lines: Sequence[Line]) -> bool:
    return any(pattern.search(line.body) for line in lines)


def _marks(lines: Sequence[Line], formats: Sequence[Format]) -> Iterator[Mark]:
    for marks in marks_by_process(lines, formats):
        yield from marks


def _last_count(lines: Sequence[Line], position: Position | None) -> int:
    """Finds the last step's line, which has no mark if no format describes it."""
    if not position or position.step is None:
        return -1
    count = re.compile(rf"(?i)(?:step|ite?r|update|batch)\D{{0,12}}0*{position.step}(?!\d)")
    found = (at for at, line in enumerate(lines) if count.search(line.body.replace(",", "")))
    return max(found, default=-1)


def _is_over(training: Training) -> bool:
    """A loop that counts from 0, or prints every few steps, never prints its total."""
    position, left = training.position, training.pace.left
    if position and position.step is not None and position.total and not position.is_in_epoch:
        left = position.total - position.step
    return training.has_finished or (left is not None and left <= training.interval)


def _work(mark: Mark) -> int:
    """A bar that is redrawn at the same count has a new clock, and has done no work."""
    reading = mark.reading
    return _checksum((mark.shows, reading.step, reading.total, reading.epoch, reading.loss))


def _kind(line: Line) -> int:
    return _checksum(_WORD.findall(line.body[:200])[:4]) & 0xFFFF


def _checksum(value: object) -> int:
    return crc32(repr(value).encode(errors="replace"))
