"""torchrun numbers each node's folders from 0. One rank that names itself numbers the others."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from knowledge.logs.reading import BLOCK, Reader, last_blocks
from knowledge.model import Log

_OF_TORCHRUN = re.compile(r"(?P<attempt>.*attempt_\d{1,4})/(?P<local>\d{1,5})/[^/]+")
_GLOBAL = re.compile(rb"(?m)^\[rank(\d{1,6})\]:")


def with_global_ranks(logs: Sequence[Log]) -> list[Log]:
    """Without this, a rank that printed no error would have no number."""
    by_node: dict[str, dict[Log, int]] = defaultdict(dict)
    for log in logs:
        if log.rank is None and not log.is_dump and (match := _OF_TORCHRUN.fullmatch(log.name)):
            by_node[match["attempt"]][log] = int(match["local"])
    ranks: dict[Log, int] = {}
    for local_ranks in by_node.values():
        if (first := _first_rank(local_ranks)) is not None:
            ranks |= {log: first + local for log, local in local_ranks.items()}
    return [replace(log, rank=ranks[log]) if log in ranks else log for log in logs]


def _first_rank(local_ranks: dict[Log, int]) -> int | None:
    for log, local in local_ranks.items():
        if log.name.endswith("stderr.log"):
            with suppress(OSError), log.open() as stream:
                end = last_blocks(Reader(stream, limit=BLOCK), BLOCK)
                named = set(map(int, _GLOBAL.findall(end)))
                if len(named) == 1 and min(named) >= local:
                    return min(named) - local
    return None
