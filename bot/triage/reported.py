"""The log that came with a webhook."""

from __future__ import annotations

from bot.events import Report
from bot.triage.originals import Originals
from knowledge.model import Log

NAME = "the reported log"


def log_of(report: Report, originals: Originals) -> Log:
    return Log.of(NAME, originals.of(report.log or ""))
