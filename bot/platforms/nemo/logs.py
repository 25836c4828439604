"""Reads a job's log on NeMo Platform, which before 0.6.0 ignores `tail` and sends page one."""

# ruff: noqa: RUF012 (pydantic copies defaults)
from __future__ import annotations

from collections import deque

from bot.errors import TooLarge
from bot.model import LastOutput
from bot.platforms.http import Reply, Time
from bot.platforms.nemo.api import NemoApi
from knowledge.model import Evidence, Log

TAIL_LINES = 10_000
PAGE_LINES = 1000
"""The log store of older versions returns at most this many lines at once."""
MAX_PAGES = 500


class _Line(Reply):
    message: str = ""
    timestamp: Time | None = None


class _Page(Reply):
    data: list[_Line] = []
    total: int = 0
    next_page: str = ""


def last_output_of(api: NemoApi, path: str) -> LastOutput | None:
    page = api.read(_Page, path, {"tail": LastOutput.LINES})
    if page.next_page:
        return LastOutput(str(page.total)) if page.total else None
    times = sorted(line.timestamp for line in page.data if line.timestamp)
    text = "\n".join(line.message.removesuffix("\n") for line in page.data)
    tail = LastOutput.end_of(text.encode(errors="replace"))
    return LastOutput(times[-1].isoformat(), tuple(times), (tail,)) if times else None


def log_evidence(api: NemoApi, path: str) -> Evidence:
    page = api.read(_Page, path, {"tail": TAIL_LINES})
    lines = _paged_to_the_end(api, path, page.total) if page.next_page else page.data
    text = "\n".join(line.message.removesuffix("\n") for line in lines)
    gap = f"Only the last {TAIL_LINES:,} lines of the log were read."
    return Evidence((Log.of("job log", text),), gaps=(gap,) if len(lines) >= TAIL_LINES else ())


def _paged_to_the_end(api: NemoApi, path: str, total: int) -> list[_Line]:
    """Reads again from the start, since a cursor is valid only for one page size."""
    lines: deque[_Line] = deque(maxlen=TAIL_LINES)
    query: dict[str, object] = {"limit": PAGE_LINES}
    for _ in range(MAX_PAGES if total <= MAX_PAGES * PAGE_LINES else 0):
        page = api.read(_Page, path, query)
        lines += page.data
        if not page.next_page:
            return list(lines)
        query["page_cursor"] = page.next_page
    raise TooLarge(
        f"It has {total:,} lines, and {api.name} serves a log only from its start. "
        "NeMo Platform 0.6.0 and newer serve its end."
    )
