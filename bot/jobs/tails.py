"""Reads the last lines of a job's logs, and redacts them."""

from __future__ import annotations

from dataclasses import dataclass

from bot.errors import JobDoctorError
from knowledge.logs.tail import Tail
from knowledge.model import Evidence
from knowledge.redaction import Redactor

FILE_LINES = 20_000
FILE_CHARACTERS = 8_000_000
LOGS_IN_MESSAGE = 3
LOGS_IN_FILE = 16


@dataclass(frozen=True)
class Tails:
    logs: list[tuple[str, list[str]]]
    """Each entry is a log's name and its lines."""
    gaps: list[str]

    def as_file(self) -> str:
        room = FILE_CHARACTERS // max(len(self.logs), 1)
        return "".join(
            f"==> {name} <==\n" + "\n".join(lines)[-room:] + "\n" for name, lines in self.logs
        )


def tails_of(evidence: Evidence, redact: Redactor, lines: int, is_for_file: bool) -> Tails:
    most = LOGS_IN_FILE if is_for_file else LOGS_IN_MESSAGE
    ends: list[Tail] = []
    redact = redact.knowing()
    gaps = list(evidence.gaps)
    # The platform's events are all there is of a job that never printed anything.
    for from_platform in (False, True):
        wanted = [log for log in evidence.texts if log.from_platform is from_platform]
        for position, log in enumerate(wanted):
            if len(ends) == most:
                gaps.append(f"{len(wanted) - position} more of its logs are not shown.")
                break
            try:
                end = Tail(log, lines, redact)
            except (OSError, JobDoctorError) as error:
                gaps.append(str(error))
                continue
            if end:
                ends.append(end)
        if ends:
            break
    redact = redact.for_job(evidence)
    logs = [(redact(end.log.name), end.lines(redact)) for end in ends]
    return Tails(logs, list(map(redact, gaps)))
