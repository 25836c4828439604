"""Finds the ranks whose loss turned NaN first. One step later, the gradients have spread it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from knowledge.diagnose.ranks import Ranks

_LOSS_AT_A_STEP = re.compile(
    r"(?i)\b(?:step|iter|iteration)\W{1,12}(\d{1,12})\b.{0,200}?\bloss\W{1,5}(?:(nan|inf)\b|\d)"
)


@dataclass(frozen=True)
class FirstNan:
    step: int
    ranks: list[int]


def first_nan(ranks: Ranks) -> FirstNan | None:
    """Names ranks only if at least as many others still printed a number at that same step."""
    last_finite: dict[int, int] = {}
    nan_since: dict[int, int] = {}
    for rank, found in _losses(ranks):
        if found[2]:
            nan_since.setdefault(rank, int(found[1]))
        else:
            last_finite[rank] = int(found[1])
            nan_since.pop(rank, None)
    if not nan_since:
        return None
    step = min(nan_since.values())
    first = sorted(rank for rank, since in nan_since.items() if since == step)
    still_well = [rank for rank, last in last_finite.items() if last == step and rank not in first]
    return FirstNan(step, first) if len(still_well) >= len(first) else None


def _losses(ranks: Ranks) -> Iterator[tuple[int, re.Match[str]]]:
    for log, lines in ranks.logs:
        for rank, own in ranks.speakers.lines_by_rank(log, lines, ranks.count).items():
            found = (_LOSS_AT_A_STEP.search(line.body, 0, 500) for line in own)
            yield from ((rank, each) for each in found if each)
