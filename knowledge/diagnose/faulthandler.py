"""Finds the line of the user's code at which a rank crashed or hung, from faulthandler's stacks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from knowledge.diagnose.calls import place_of
from knowledge.diagnose.launchers import Said
from knowledge.diagnose.ranks import Ranks
from knowledge.logs.tracebacks import Frame

_STACK_LINES = 120
_HEADING = "(most recent call first)"
_FRAME = re.compile(r'File "([^"]+)", line (\d+) in (\S+)')
_WAITS_FOR_RANKS = re.compile(r"torch/(?:distributed|autograd|nn/parallel)/")


class Stack(NamedTuple):
    place: str
    """This is the innermost line of the user's code."""
    said: Said
    rank: int | None
    is_current: bool
    is_main: bool
    is_waiting: bool


def crash_frame(ranks: Ranks, rank: int, killed: int) -> Stack | None:
    """A stack with no prefix is this rank's only if no other rank was killed."""
    owners = (rank, None) if killed == 1 else (rank,)
    return next((each for each in _stacks(ranks) if each.is_current and each.rank in owners), None)


def stuck_frame(ranks: Ranks, rank: int, absent: int) -> Stack | None:
    """Of the stacks with no prefix, this rank's is the only one that waits for no other rank."""
    stacks = [each for each in _stacks(ranks) if each.is_main]
    if own := [each for each in stacks if each.rank == rank]:
        return own[-1]
    odd = [each for each in stacks if each.rank is None and not each.is_waiting]
    return odd[0] if len(odd) == absent == 1 else None


def _stacks(ranks: Ranks) -> Iterator[Stack]:
    for log, lines in ranks.logs:
        for at, line in enumerate(lines):
            if _HEADING not in line.body:
                continue
            frames: list[tuple[Frame, Said]] = []
            for each in lines[at + 1 : at + _STACK_LINES]:
                if each.speaker != line.speaker:
                    continue
                if not (found := _FRAME.search(each.body)):
                    break
                frames.append((Frame(at, found[1], found[2], found[3]), Said(log, each)))
            own = next((n for n, (frame, _) in enumerate(frames) if frame.is_users), None)
            if own is not None:
                yield Stack(
                    place_of(frames[own][0]),
                    frames[own][1],
                    ranks.speakers.rank_of(log, line),
                    is_current="Current thread" in line.body,
                    is_main=not frames[-1][0].path.endswith("/threading.py"),
                    is_waiting=any(_WAITS_FOR_RANKS.search(f.path) for f, _ in frames[:own]),
                )
