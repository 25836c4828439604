"""Parses the durations that people type, such as `2h`, `1h30m` or `1.5 days`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import timedelta

from bot.errors import Refusal
from bot.model.wording import one_line

DAY = timedelta(days=1)
_DAYS = dict.fromkeys(("d", "day", "days"), DAY) | dict.fromkeys(("w", "week", "weeks"), 7 * DAY)
UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), timedelta(minutes=1)),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), timedelta(hours=1)),
    **_DAYS,
}
# A report has no `m`, because someone who asks for `report 1m` probably means a month.
REPORT_UNITS = _DAYS | dict.fromkeys(("month", "months"), 30 * DAY)
DEFAULT_REPORT_DAYS = 7
_PART = re.compile(r"(\d{1,6}(?:\.\d{1,3})?) ?([a-z]+)(?![a-z=])\s*")


def parse_prefix(text: str, units: Mapping[str, timedelta] = UNITS) -> tuple[timedelta, int]:
    """Returns the duration that lower-case `text` starts with, and the index at which it ends."""
    total, end, unit = timedelta(), 0, timedelta.max
    # Units fall within one duration, so `7d 30d` is two of them.
    while (part := _PART.match(text, end)) and units.get(part[2], unit) < unit:
        unit = units[part[2]]
        total += float(part[1]) * unit
        end = part.end()
    return total, end


def parse(text: str, units: Mapping[str, timedelta] = UNITS) -> timedelta | None:
    """Returns None unless the whole text is a duration."""
    total, end = parse_prefix(text, units)
    return total if 0 < end == len(text) else None


def days_in(period: str) -> int:
    """Parses a report's period, which may also be a bare `30`, `week` or `last 3 days`."""
    text = re.sub("^last +", "", period.strip().lower()) or str(DEFAULT_REPORT_DAYS)
    if text.isdigit():
        text += "d"
    duration = REPORT_UNITS.get(text) or parse(text, REPORT_UNITS)
    if not duration or duration % DAY:
        raise Refusal(
            f"I cannot read `{one_line(period, 40)}` as a period. "
            "Give whole days or weeks, such as `30d` or `2w`."
        )
    return duration.days
