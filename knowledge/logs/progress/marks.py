"""Finds the lines that a progress format matches. Their numbers are read only when asked for."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from knowledge.logs.lines import Line
from knowledge.rulebook.expressions import captures, compiled, group_numbers, searcher

Format = Mapping[str, Any]

COUNTS = ("training", "bar", "evaluation", "loading", "data", "other")
CHECKPOINTS = ("saving", "saved", "resumed")
_RIVALS = {**dict.fromkeys(COUNTS, "count"), **dict.fromkeys(CHECKPOINTS, "checkpoint")}
"""A line has at most one mark of each of these groups, from the first format that matches."""
_VARYING = b"0123456789 #=" + bytes(range(128, 256))
_TELLING = re.compile(rb"/ *\d+|[=: ']0(?:\.0+)?(?![\d.])")
"""Lines are of different kinds if their totals differ, or if only one has a value of zero."""
_NUMBER = re.compile(r"[-+]?(?:\d{1,15}\.?\d*(?:e[-+]?\d+)?|\.\d+|nan|inf)", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """Holds what one line says."""

    step: int | None = None
    total: int | None = None
    epoch: int | None = None
    epochs: int | None = None
    loss: float | None = None
    seconds_per_step: float | None = None
    elapsed: float | None = None
    checkpoint: str | None = None
    label: str = ""

    @property
    def is_nan(self) -> bool:
        return self.loss is not None and not math.isfinite(self.loss)


@dataclass
class Kind:
    """Stands for the lines that match one format, and differ only in their numbers."""

    format: Format
    details: Sequence[Format]
    text: bytes
    reads_first: bool = False
    """True if the first match in a line counts, and not the last."""

    @cached_property
    def sample(self) -> Reading:
        return self.read(self.text)

    def read(self, text: bytes) -> Reading:
        # Without a carriage return, the redraws of a bar follow each other in one line.
        matches = list(compiled(self.format["pattern"]).finditer(text))
        found = _captures(matches[0 if self.reads_first else -1]) if matches else {}
        for detail in self.details:
            if not found.keys() & group_numbers(compiled(detail["pattern"])).keys():
                found |= _captures(compiled(detail["pattern"]).search(text))
        return _reading(found)


@dataclass
class Mark:
    at: int
    line: Line
    kind: Kind

    @property
    def shows(self) -> str:
        return str(self.kind.format["shows"])

    @property
    def unit(self) -> str:
        return str(self.kind.format.get("unit", "step"))

    @cached_property
    def reading(self) -> Reading:
        line = self.line
        first = self.kind.read(line.body.encode(errors="replace"))
        if "%|" not in line.body or line.text.rstrip().endswith(line.body):
            return first
        # The body is only the start of a long line, and a bar's latest redraw is at its end.
        last = self.kind.read(line.text[-len(line.body) :].encode(errors="replace"))
        is_same_bar = (last.total, last.epochs) == (first.total, first.epochs)
        return last if is_same_bar and last.elapsed is not None else first


def marks_by_process(lines: Sequence[Line], formats: Sequence[Format]) -> list[list[Mark]]:
    """Rank 0 shares the lines with no prefix, because a redrawn bar overwrites its prefix."""
    if not lines or not formats:
        return []
    marks: dict[str, list[Mark]] = {}
    known: dict[tuple[bytes, ...], list[Kind]] = {}
    search = searcher(tuple(format_["pattern"] for format_ in formats))
    for at, line in enumerate(lines):
        text = line.body.encode(errors="replace")
        shape = (text.translate(None, _VARYING), *_TELLING.findall(text, 0, 400))
        if (kinds := known.get(shape)) is None:
            matching = [formats[index] for index in search(text)]
            kinds = known[shape] = list(_kinds(text, matching)) if matching else []
        for kind in kinds:
            if not line.is_quoted or kind.format["shows"] == "loop":
                process = "" if line.rank == 0 else line.speaker
                marks.setdefault(process, []).append(Mark(at, line, kind))
    return [list(_evaluations_apart(each)) for each in marks.values()]


def _evaluations_apart(marks: Sequence[Mark]) -> Iterator[Mark]:
    """Keras draws the same bar to evaluate. Only the first after an epoch's heading trains."""
    has_heading, total = False, None
    evaluations: dict[int, Kind] = {}
    for mark in marks:
        kind = mark.kind
        if kind.format.get("follows_epoch"):
            total = total or kind.sample.total
            if not has_heading or kind.sample.total != total:
                if id(kind) not in evaluations:
                    format_ = {**kind.format, "shows": "evaluation"}
                    evaluations[id(kind)] = replace(kind, format=format_)
                yield replace(mark, kind=evaluations[id(kind)])
                continue
        elif mark.shows == "training" and kind.sample.step is None:
            has_heading, total = True, None
        yield mark


def _kinds(text: bytes, matching: Sequence[Format]) -> Iterator[Kind]:
    details = [format_ for format_ in matching if format_["shows"] == "detail"]
    taken = {"detail"}
    for format_ in matching:
        shows: str = format_["shows"]
        group = _RIVALS.get(shows, shows)
        if group in taken or any(compiled(no).search(text) for no in format_.get("unless", ())):
            continue
        taken.add(group)
        yield Kind(format_, details if shows in ("training", "bar") else (), text)


def _captures(match: Any) -> dict[str, str]:
    groups = captures(match).items() if match else ()
    return {name: text.decode(errors="replace") for name, text in groups}


def _reading(found: Mapping[str, str]) -> Reading:
    texts = ((name, text.replace(",", "")) for name, text in found.items())
    numbers = {name: float(text) for name, text in texts if _NUMBER.fullmatch(text)}
    amounts = {name: value for name, value in numbers.items() if 0 <= value < 1e15}
    counts = {name: int(value) for name, value in amounts.items()}
    per_second = amounts.get("steps_per_second", 0)
    seconds = amounts.get("seconds_per_step") or amounts.get("ms_per_step", 0) / 1000
    return Reading(
        counts.get("step"),
        counts.get("total") or None,
        counts.get("epoch"),
        counts.get("epochs") or None,
        numbers.get("loss"),
        seconds or (1 / per_second if per_second > 1e-9 else None),
        _seconds(found.get("elapsed", "")),
        found.get("checkpoint", "").rstrip(".,;:!") or None,
        "".join(filter(str.isalpha, found.get("label", ""))),
    )


def _seconds(clock: str) -> float | None:
    """Reads `1:02:03`, `02:03` or a number of seconds."""
    if not re.fullmatch(r"\d{1,9}(:\d\d){0,2}(\.\d+)?", clock):
        return None
    return float(sum(float(part) * 60**at for at, part in enumerate(clock.split(":")[::-1])))
