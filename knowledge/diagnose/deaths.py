"""Reads a launcher's short report that one of its processes has died."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knowledge.logs.lines import Line

UNSTATED = 256
"""This stands for the exit code of a process whose launcher says only that it died."""

_N = r"\d{1,6}"
_HOST = r"[\w.-]{1,100}"
_SIGNAL = r"(?P<signal>\d\d?)"
_CODE = r"(?P<code>-?\d{1,3})"
_CUE = re.compile(r"signal|terminated|exit(?:ed|s) with|RUNNING AT|Process name: |Worker PID: ")
_REPORTS = tuple(
    re.compile(pattern)
    for pattern in (
        # Open MPI
        rf"process rank (?P<rank>{_N}) with PID \d+ on node (?P<node>{_HOST}) exited on\s+"
        rf"signal {_SIGNAL}",
        rf"Process name: \[\S{{1,100}},(?P<rank>{_N})\]\n.{{0,60}}Exit code: +{_CODE}",
        # Cray's PALS
        rf"(?P<node>{_HOST}): rank (?P<rank>{_N}) "
        rf"(?:died from signal {_SIGNAL}|exited with code {_CODE})",
        # Intel MPI lists the ranks that it killed itself too, with signal 9.
        rf"RANK (?P<rank>{_N}) PID \d+ RUNNING AT (?P<node>{_HOST})\n"
        rf".{{0,60}}KILLED BY SIGNAL: (?!9\b){_SIGNAL}",
        # MPICH
        r"= +PID \d+ RUNNING AT \S+\n.{0,60}EXIT CODE: (?P<signal>9|11)\b",
        # Lightning
        rf"\[rank: (?P<rank>{_N})\] Child process with PID \d+ terminated with code {_CODE}",
        # torch.multiprocessing.spawn
        rf"[Pp]rocess (?P<local>{_N}) terminated with "
        rf"(?:signal (?P<name>SIG[A-Z]+)|exit code {_CODE}|the following error)",
        # DeepSpeed's report shows the last command that it launched, whichever one failed.
        rf"\] exits with return code = {_CODE}",
        # Ray
        r"Worker PID: (?P<pid>\d+) Worker exit type: SYSTEM_ERROR",
    )
)


class Death(NamedTuple):
    """A launcher knows a process by its rank, its number on the node, its id, or not at all."""

    line: Line
    code: int
    """A negative code is a signal."""
    rank: int | None
    local: int | None
    pid: str | None
    node: str | None


def is_report(line: Line) -> bool:
    return bool(_CUE.search(line.body) and _report_in(line.text))


def deaths_in(lines: Sequence[Line]) -> Iterator[Death]:
    for at, line in enumerate(lines):
        if not _CUE.search(line.text):
            continue
        following = "".join(each.text[:200] for each in lines[at + 1 : at + 2])
        if said := _report_in(line.text, following):
            rank, local = (int(said[name]) if name in said else None for name in ("rank", "local"))
            yield Death(line, _code(said), rank, local, said.get("pid"), said.get("node"))


def _report_in(text: str, following: str = "") -> dict[str, str]:
    """A report starts on its own line, and may end on the next."""
    first = text if len(text) <= 1500 else f"{text[:1000]} {text[-500:]}"
    for pattern in _REPORTS:
        if (found := pattern.search(f"{first}\n{following}")) and found.start() < len(first):
            return {name: value for name, value in found.groupdict().items() if value}
    return {}


def _code(said: dict[str, str]) -> int:
    if "signal" in said:
        return -int(said["signal"])
    if "name" in said:
        return -int(getattr(signal, said["name"], signal.SIGTERM))
    code = int(said.get("code", UNSTATED if "pid" in said else 1))
    return 128 - code if 128 < code <= 128 + signal.SIGTERM else code  # as a shell reports it
