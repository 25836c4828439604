"""Samples the end of a driver's log, which includes its workers' output and has no timestamps."""

from __future__ import annotations

import hashlib
import re

from bot.errors import NotFound, Rejected
from bot.model import LastOutput
from bot.platforms.ray.dashboard import Dashboard, Record

TAIL_LINES = 1000

_TO_EVERY_JOB = re.compile(rb"(?:\x1b\[[\d;]*m)*\((?:autoscaler|scheduler|raylet)\b")


def last_output_of(dashboard: Dashboard, record: Record) -> LastOutput | None:
    try:
        lines = dashboard.log_tail(record, TAIL_LINES).split(b"\n")
    except (NotFound, Rejected):
        return None
    own = [line for line in lines if line.strip() and not _TO_EVERY_JOB.match(line)]
    if len(lines) >= TAIL_LINES:
        # Ray's own lines push the job's out at the top, which does not mean that it printed.
        own = own[-LastOutput.LINES :]
        if len(set(own)) * 2 <= len(own):
            return None  # A tail that repeats itself looks the same while it grows.
    text = b"\n".join(own)
    return (
        LastOutput(hashlib.sha256(text).hexdigest(), (), (LastOutput.end_of(text),))
        if own
        else None
    )
