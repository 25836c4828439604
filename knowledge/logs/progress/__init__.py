"""Reads how far a job's training got, from the lines that the progress formats match."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from knowledge.logs.lines import Line
from knowledge.logs.progress.checkpoints import Checkpoint, written
from knowledge.logs.progress.counters import Counter, order
from knowledge.logs.progress.marks import COUNTS, Format, Mark, marks_by_process
from knowledge.logs.progress.pace import measure
from knowledge.logs.progress.processes import Process, worth
from knowledge.logs.progress.rising import rising_marks
from knowledge.logs.progress.sweeps import latest_run
from knowledge.logs.progress.training import Activity, Position, Saved, Training
from knowledge.rulebook.conditions import Value

__all__ = ["Training", "read_progress"]

Show = Callable[[Value], str]

_STAGES = (None, "data", "loading", "training", "evaluation", "saving")
_CLOSING_LINES = 8
"""A scheduler prints up to this many lines when it ends a job."""


def read_progress(
    logs: Sequence[Sequence[Line]], formats: Sequence[Format], show: Show = lambda name: name.text
) -> Training:
    """Takes the lines of one run, a sequence for each file. `show` redacts a checkpoint's name."""
    marked = [marks_by_process(lines, formats) for lines in logs]
    training = _of_latest_run(logs, marked, show)
    position = training.position
    if position and (position.step is not None or training.has_finished):
        return training
    marks = (mark for by_process in marked for marks in by_process for mark in marks)
    if training.sweep and any(mark.shows == "training" for mark in marks):
        return training
    more = [_with_rising(lines, each, formats) for lines, each in zip(logs, marked, strict=True)]
    if all(new is old for new, old in zip(more, marked, strict=True)):
        return training
    guess = _of_latest_run(logs, more, show)
    loses_epoch = position and not (guess.position and guess.position.epoch is not None)
    return training if loses_epoch else guess


def _with_rising(
    lines: Sequence[Line], by_process: list[list[Mark]], formats: Sequence[Format]
) -> list[list[Mark]]:
    """The rising lines of all ranks join the marks of the process that has most."""
    taken = {mark.at for marks in by_process for mark in marks if mark.shows in COUNTS}
    if not formats or not (rising := rising_marks(lines, formats, taken)):
        return by_process
    first, *others = sorted(by_process, key=len, reverse=True) or [[]]
    return [sorted([*first, *rising], key=lambda mark: mark.at), *others]


def _of_latest_run(
    logs: Sequence[Sequence[Line]], marked: Sequence[list[list[Mark]]], show: Show
) -> Training:
    processes: list[Process] = []
    sweep = None
    for lines, all_runs in zip(logs, marked, strict=True):
        by_process, found = latest_run(all_runs)
        processes += [Process(lines, marks) for marks in by_process]
        sweep = sweep or found
    training = _read(processes, logs, show)
    if not sweep:
        return training
    return replace(
        training,
        sweep=sweep,
        has_finished=training.has_finished and not training.position,
        pace=replace(training.pace, left=None, trained=None),
    )


def _read(processes: list[Process], logs: Sequence[Sequence[Line]], show: Show) -> Training:
    processes.sort(key=_precedence, reverse=True)
    if not processes:
        return Training()
    lead, counter = processes[0], processes[0].counter
    position = lead.position(counter.last.at) if counter else None
    step = position.global_step if position else None
    newest = (next(written(each, step), None) for each in processes)
    bars = filter(None, (each.open_bar for each in processes))
    last_bars = filter(None, (each.last_bar for each in processes))
    training = Training(
        checkpoint=_newest(newest, show),
        activity=lead.activity if counter else max((p.activity for p in processes), key=_stage),
        open_bar=None
        if counter
        else max(bars, key=lambda bar: (bar.elapsed, bar.step), default=None),
        last_bar=None
        if counter
        else max(last_bars, key=lambda bar: (bar.elapsed or 0, bar.step), default=None),
        has_finished=any(each.has_finished for each in processes),
    )
    if counter and position:
        position = _with_total(position, processes)
        trains = not counter.last.kind.format.get("may_be_other_work")
        is_at_end = trains and _is_at_end(position, counter, processes)
        has_more = trains and _has_more_to_do(position, counter)
        training = replace(
            training,
            position=position,
            printed_speed=counter.last.reading.seconds_per_step,
            interval=counter.interval,
            pace=measure(lead, counter, position, logs),
            has_finished=training.has_finished or is_at_end,
            has_more_to_do=has_more,
            follows_a_whole_run=position.epoch is None and counter.was_completed_before,
            is_unfinished=has_more and _end_in_training(logs, processes),
            ends_on_steps=len(counter.marks) > 1
            and len(lead.lines) - counter.marks[-1].at <= _CLOSING_LINES,
        )
    return _with_loss(training, processes, show)


def _precedence(process: Process) -> tuple[object, ...]:
    """The process that got furthest speaks for the job, and of equals the one of lowest rank."""
    first, last = process.marks[0].line, process.marks[-1].line
    reach = worth(process.counter) if process.counter else ()
    return reach, -(first.rank or 0), len(process.marks), last.text


def _stage(activity: Activity) -> tuple[int, bool]:
    return _STAGES.index(activity.name), not activity.is_over


def _with_total(position: Position, processes: Sequence[Process]) -> Position:
    """The total may be in a bar beside the numbered lines, or be announced at the start."""
    if position.total or position.is_in_epoch or (step := position.step) is None:
        return position
    bars = (each.last.reading for p in processes for each in p.counters if each.is_global)
    totals = [bar.total for bar in bars if step / 2 - 1 <= (bar.step or 0)]
    totals += [mark.reading.total for p in processes for mark in p.marks if mark.shows == "loop"]
    return replace(position, total=next((n for n in totals if n and n >= step), None))


def _end_in_training(logs: Sequence[Sequence[Line]], processes: Sequence[Process]) -> bool:
    ending = [each.lines for each in processes if each.ends_in_training]
    return all(any(lines is each for each in ending) for lines in logs if lines)


def _has_more_to_do(position: Position, counter: Counter) -> bool:
    """A loop that counts from 0, or prints every few steps, never prints its total."""
    if position.step is None:
        return (position.epoch or 0) + counter.interval < (position.epochs or 0)
    has_more_epochs = (position.epoch or 0) + position.is_from_zero < (position.epochs or 0)
    return has_more_epochs or position.step + counter.interval < (position.total or 0)


def _is_at_end(position: Position, counter: Counter, processes: Sequence[Process]) -> bool:
    last = counter.last
    if position.step is None:
        # A heading, or a loss that is printed for every batch, does not end its epoch.
        is_summary = last.reading.loss is not None or last.reading.elapsed is not None
        earlier = counter.marks[-4:-1]
        is_once = last.reading.elapsed is not None or all(
            first.reading.epoch != second.reading.epoch for first, second in pairwise(earlier)
        )
        return is_summary and is_once and bool(earlier) and position.epoch == position.epochs
    if last.reading.elapsed is not None and not position.is_in_epoch:
        marks = [mark for each in processes for mark in each.marks]
        is_announced = any(m.shows == "loop" and m.reading.total == position.total for m in marks)
        if not is_announced and not (last.shows == "bar" and any(m.shows == "loss" for m in marks)):
            return False  # the bar may have covered only the first epoch
    is_last_epoch = not position.is_in_epoch or (
        position.epochs is not None and position.epoch == position.epochs
    )
    return position.total is not None and position.step == position.total and is_last_epoch


def _newest(checkpoints: Iterable[Checkpoint | None], show: Show) -> Saved | None:
    found = max(
        filter(None, checkpoints),
        key=lambda each: (each.mark.shows != "resumed", each.step or 0, each.name or ""),
        default=None,
    )
    if not found:
        return None
    name = found.name and show(Value(found.name, found.mark.line.text)).replace("`", "'")
    return Saved(name, found.step, found.process.position(found.mark.at))


def _with_loss(training: Training, processes: Sequence[Process], show: Show) -> Training:
    """Ranks print losses of their own, so a NaN on any of them counts."""
    reporting = [each for each in processes if each.losses]
    failing = [each for each in reporting if each.losses[-1].reading.is_nan]
    if not failing:
        return replace(training, loss=reporting[0].losses[-1].reading.loss if reporting else None)
    process = min(failing, key=lambda each: _order(each.position(_nans(each)[-1].at)))
    nans = _nans(process)
    finite = [mark for mark in process.losses[: -len(nans)] if not mark.kind.sample.is_nan]
    first = _position_of(nans[-1], process)
    # Ranks that print no prefix look like one process, with several losses for a step.
    while finite and _is_same_step(finite[-1], nans[-1]):
        finite.pop()
    last_finite = _position_of(finite[-1], process) if finite else None
    losses = (mark.reading.loss for mark in [*finite[:: len(finite) // 30 + 1], *finite[-1:]])
    return replace(
        training,
        loss=nans[0].reading.loss,
        first_nan=first,
        nans=len(nans),
        last_finite=last_finite,
        last_finite_loss=finite[-1].reading.loss if finite else None,
        lowest_loss=min((loss for loss in losses if loss is not None), default=None),
        good_checkpoint=_newest(
            (_before(each, process, finite[-1]) for each in processes if finite), show
        ),
    )


def _nans(process: Process) -> list[Mark]:
    """Returns the NaN losses with which the process ended, the last one first."""
    earlier = reversed(process.losses[:-1])
    return [process.losses[-1], *takewhile(lambda mark: mark.kind.sample.is_nan, earlier)]


def _is_same_step(one: Mark, other: Mark) -> bool:
    is_numbered = one.reading.step is not None and one.reading.elapsed is None
    return is_numbered and order(one.reading) == order(other.reading)


def _order(position: Position | None) -> tuple[int, int]:
    return (position.epoch or 0, position.step or 0) if position else (0, 0)


def _position_of(loss: Mark, process: Process) -> Position | None:
    """A loss on a line of its own belongs to the step that the bar shows when it is redrawn."""
    counter = process.counter
    before, after = (counter.before(loss.at), counter.after(loss.at)) if counter else (None, None)
    is_alone = not before or before.at < loss.at
    is_redrawn = loss.shows == "loss" and is_alone and after and after.at <= loss.at + 2
    return process.position(after.at if is_redrawn and after else loss.at)


def _before(saver: Process, failing: Process, finite: Mark) -> Checkpoint | None:
    """Returns a process's last checkpoint from no later than the last finite loss."""
    position = _position_of(finite, failing)
    step = position.global_step if position else None
    first_nan = _nans(failing)[-1].at
    for checkpoint in written(saver, None if step is None else step + 1):
        if checkpoint.step is not None and step is not None:
            if checkpoint.step <= step:
                return checkpoint
        elif saver is failing and checkpoint.mark.at < first_nan:
            later = (mark for mark in saver.marks if mark.at > first_nan)
            if not any(
                m.kind is checkpoint.mark.kind and m.reading.checkpoint == checkpoint.name
                for m in later
            ):
                return checkpoint
    return None
