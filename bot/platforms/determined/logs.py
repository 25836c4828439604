"""Reads the end of a task's log.

The master reads a log in batches and goes on from a greater id, in either order. So a request
for more than one batch, newest first, gives the newest lines over and over.
"""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

from bot.platforms.determined.api import ROOT, Master
from bot.platforms.determined.replies import LogLine

BATCH = 1000
TAIL_LINES = 10_000
MAX_FETCHED = 3 * TAIL_LINES
TICK = timedelta(microseconds=1)


def last_lines(master: Master, task: str, count: int, containing: str = "") -> list[LogLine]:
    """Returns at most one batch of lines, oldest first."""
    search = {"searchText": containing} if containing else {}
    return _by_time(_newest(master, task, count, **search))


def long_tail(master: Master, task: str) -> tuple[list[LogLine], bool]:
    """Returns the lines, oldest first, and whether they are the whole log."""
    last = _newest(master, task, BATCH)
    if len(last) < BATCH:
        return _by_time(last), True
    # Nodes' lines arrive out of order, so pages that are cut by time miss some. They only find
    # where to start, and one pass forwards reads every line from there.
    start = _start(master, task, last)
    after = {"timestampAfter": start.isoformat()} if start else {}
    lines = _read(master, task, limit=MAX_FETCHED, orderBy="ORDER_BY_ASC", **after)
    if len(lines) >= MAX_FETCHED:
        return _by_time(last), False
    return _by_time(lines)[-TAIL_LINES:], start is None and len(lines) <= TAIL_LINES


def _start(master: Master, task: str, page: list[LogLine]) -> datetime | None:
    """Returns a time that enough lines come after, or None if the log has fewer."""
    for _ in range(TAIL_LINES // BATCH - 1):
        page = _newest(master, task, BATCH, timestampBefore=_before(page).isoformat())
        if len(page) < BATCH:
            return None
    return _before(page)


def _before(lines: list[LogLine]) -> datetime:
    return min(line.timestamp for line in lines) - TICK


def _newest(master: Master, task: str, count: int, **filters: str) -> list[LogLine]:
    return _read(master, task, limit=min(count, BATCH), orderBy="ORDER_BY_DESC", **filters)[::-1]


def _read(master: Master, task: str, **query: Any) -> list[LogLine]:
    return list(master.stream(LogLine, f"{ROOT}/tasks/{quote(task, safe='')}/logs", query))


def _by_time(lines: list[LogLine]) -> list[LogLine]:
    return sorted(lines, key=lambda line: line.timestamp)
