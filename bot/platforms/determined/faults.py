"""Finds failures of the HPC launcher in the master's own log."""

from __future__ import annotations

from datetime import datetime

from bot.errors import NotAllowed, NotFound
from bot.model import Fault
from bot.platforms.determined.api import ROOT, Master
from bot.platforms.determined.replies import MasterLine, MasterLogReply
from knowledge.model import Evidence, Log

TAIL_LINES = 2000

_LAUNCHER = "Failed to communicate with launcher"
_IGNORED = ("LOG_LEVEL_TRACE", "LOG_LEVEL_DEBUG", "LOG_LEVEL_INFO")
"""Lines of these levels repeat names that users chose."""


def launcher_faults(master: Master, since: datetime) -> list[Fault]:
    try:
        replies = master.stream(MasterLogReply, f"{ROOT}/master/logs", {"offset": -TAIL_LINES})
        lines = [reply.log_entry for reply in replies]
    except (NotAllowed, NotFound):
        return []  # The right to read this log is optional.
    latest = {
        "launcher-token" if "401 Unauthorized" in line.message else "launcher": line
        for line in lines
        if _LAUNCHER in line.message and line.level not in _IGNORED and line.timestamp >= since
    }
    return [_fault(master, key, line) for key, line in latest.items()]


def _fault(master: Master, key: str, line: MasterLine) -> Fault:
    log = Log.of("master log", line.message, from_platform=True)
    evidence = Evidence(logs=(log,), platform=master.settings.kind)
    return Fault(key, "Calls to the HPC launcher fail", evidence, line.timestamp)
