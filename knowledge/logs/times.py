"""Reads the time at which a line was printed, from the stamp near its start."""

from __future__ import annotations

import re
from datetime import UTC, datetime

_REACH = 160
_CLOCK = r"(?P<hour>\d\d):(?P<minute>\d\d):(?P<second>\d\d(?:[.,]\d+)?)"
_STAMPS = tuple(
    re.compile(date + _CLOCK + zone)
    for date, zone in (
        (
            r"(?P<year>20\d\d)[-/](?P<month>\d\d)[-/](?P<day>\d\d)[T _]",
            r"(?:(?P<hours>[+-]\d\d):?(?P<minutes>\d\d))?",
        ),
        (r"(?P<month>\d\d)/(?P<day>\d\d)/(?P<year>20\d\d) ", ""),
        (r"\b[IWEF](?P<month>\d\d?)(?P<day>\d\d) ", ""),
        (r"[A-Z]{4} (?P<month>\d\d)-(?P<day>\d\d) ", ""),
    )
)
_YEAR = 366 * 24 * 3600
_ANY_YEAR = 1972  # a leap year, so that every date exists in it


def time_of(text: str) -> float | None:
    """Returns Unix time. A stamp with no zone counts as UTC, and one with no year lies in 1972."""
    if not (
        match := next(filter(None, (stamp.search(text, 0, _REACH) for stamp in _STAMPS)), None)
    ):
        return None
    parts = match.groupdict()
    numbers = (int(parts[name]) for name in ("month", "day", "hour", "minute"))
    try:
        moment = datetime(int(parts.get("year") or _ANY_YEAR), *numbers, tzinfo=UTC)  # type: ignore[misc, arg-type]
    except ValueError:
        return None
    hours = parts.get("hours") or "+00"
    offset = int(hours) * 3600 + int(hours[0] + (parts.get("minutes") or "0")) * 60
    return moment.timestamp() + float(parts["second"].replace(",", ".")) - offset


def seconds_between(first: float, second: float) -> float:
    """Returns how much later the second time is. If only one has a year, the other gets it too."""
    if (first < 5 * _YEAR) != (second < 5 * _YEAR):
        first, second = _in_any_year(first), _in_any_year(second)
    is_over_new_year = first < 5 * _YEAR and second - first < -_YEAR / 2
    return second - first + _YEAR * is_over_new_year


def _in_any_year(time: float) -> float:
    return datetime.fromtimestamp(time, UTC).replace(year=_ANY_YEAR).timestamp()
