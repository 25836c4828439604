"""Diagnoses a job that has ended, and notices when a log was out of reach."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

from bot.context import Context
from bot.errors import PlatformDown
from bot.model import Job, missing_evidence
from knowledge.model import Diagnosis, Evidence, Log


@dataclass(frozen=True)
class Diagnosed:
    evidence: Evidence
    diagnosis: Diagnosis
    is_complete: bool


def diagnose(context: Context, job: Job) -> Diagnosed:
    evidence, outages = context.jobs.evidence(job), dict[Log, str]()
    logs = tuple(replace(log, open=partial(_opened, log, outages)) for log in evidence.logs)
    evidence = replace(evidence, logs=logs)
    diagnosis = context.jobs.judge(job, evidence)
    if outages:
        diagnosis = missing_evidence.without_its_log(diagnosis)
    return Diagnosed(evidence, diagnosis, is_complete=not outages)


@contextmanager
def _opened(log: Log, outages: dict[Log, str]) -> Iterator[IO[bytes]]:
    """Opens the log. One that has already failed to open is not waited for again."""
    if log not in outages:
        try:
            with log.open() as stream:
                yield stream
            return
        except (ConnectionError, PlatformDown) as error:
            outages[log] = str(error)
    raise ConnectionError(outages[log])
