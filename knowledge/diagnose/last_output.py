"""Finds what a job was doing when its ranks began to wait."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from knowledge.diagnose.launchers import Said
from knowledge.diagnose.ranks import Ranks, is_ordinary
from knowledge.logs.lines import Line
from knowledge.logs.phrases import Tag

_REACH = 600
_MESSAGES = 6
_GLUED = re.compile(r"\[rank\d+\]:|\[[EW]\d* [\w:. ]*\.cpp:")
_BAR = re.compile(r"\d/(\d+) \[")


def last_output(ranks: Ranks) -> list[Said]:
    """Returns the lines since the last training step, or that step's line if there are none."""
    best: list[Said] = []
    most = -1
    for log, lines, at in ranks.first_waits():
        stop = len(lines) if at is None else at + 1
        before = [_unglued(line) for line in lines[max(stop - _REACH, 0) : stop]]
        before = [line for line in before if is_ordinary(line) and not _is_noise(line)]
        # Of several files, the one with the most progress is the one that rank 0 prints to.
        steps = sum(Tag.PROGRESS in line.tags for line in before)
        if before and steps > most and not log.from_platform:
            best, most = [Said(log, line) for line in _since_the_last_step(before)], steps
    return best


def _unglued(line: Line) -> Line:
    """An error is often printed on the end of a progress bar."""
    glued = Tag.BAR in line.tags and _GLUED.search(line.body)
    return replace(line, body=line.body[: glued.start()], level=None) if glued else line


def _is_noise(line: Line) -> bool:
    return Tag.LAUNCHER_END in line.tags or line.is_uncaught or not re.search(r"\w", line.body)


def _since_the_last_step(lines: Sequence[Line]) -> list[Line]:
    last = lines[-1]
    if Tag.FINITE_LOSS in last.tags:
        return [last]
    messages: list[Line] = []
    total = _total(last)
    for line in reversed(lines[:-1]):
        is_bar = Tag.BAR in line.tags or _total(line)
        if total and _total(line) == total:
            if messages:  # the same bar went on after these messages
                return [last]
        elif is_bar or Tag.FINITE_LOSS in line.tags or len(messages) == _MESSAGES:
            break
        else:
            messages.append(line)
    return [*reversed(messages), last]


def _total(line: Line) -> str | None:
    """Returns a bar's total, unless a message follows the bar on its line."""
    bar = line.body.endswith("]") and _BAR.search(line.body)
    return bar[1] if bar else None
