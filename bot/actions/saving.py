"""Copies the logs that an action is about to destroy, and names those that it cannot copy."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from bot import people
from bot.errors import JobDoctorError, PlatformDown, PlatformError
from bot.model import Job, Target, UnsavedLog
from bot.store.tables import SavedLog
from bot.triage import Triage
from bot.triage.kept import with_kept
from bot.triage.survey import understanding
from knowledge.abridging import Redact, abridged
from knowledge.model import Diagnosis, Evidence, Log, Quote, State

LOG_LEFT_OUT = re.compile(r"Only the [^.]*\blogs?\b")
"""The gap in which a platform says that it gave only some logs, or only the end of one."""
NO_LIST = "I could not ask which jobs are running."


@dataclass
class Saving:
    """The copies for one action on one target. Nothing is stored until the action is claimed."""

    triage: Triage
    diagnosis: Diagnosis | None
    saved: list[SavedLog] = field(default_factory=list)
    unsaved: list[UnsavedLog] = field(default_factory=list)
    met_an_outage: bool = False
    """Another try may get more."""
    _room: int = SavedLog.BYTES_IN_ALL

    def copy_logs_at_risk(self, target: Target) -> None:
        plan = target.plan
        if not plan.knows_ends:
            self._miss(target.job, None, NO_LIST, self.triage.redact)
        for job in [*plan.ends, *([target.job] if plan.loses_log else [])]:
            try:
                with understanding(job.platform):
                    evidence = self.triage.platforms[job.platform].evidence(job)
            except PlatformError as error:
                self._miss(job, None, error, self.triage.redact)
            else:
                self._copy_job(job, evidence)

    def _copy_job(self, job: Job, live: Evidence) -> None:
        evidence = self._with_kept_ends(job, live)
        redact, earlier = self.triage.redact.for_job(evidence), len(self.unsaved)
        for gap in filter(LOG_LEFT_OUT.match, live.gaps):
            self._miss(job, None, gap, redact)
        # The platform's events are all there is of a job that never printed anything.
        text = self._copy_each(job, evidence, redact, from_platform=False)
        text = text or self._copy_each(job, evidence, redact, from_platform=True)
        if text:
            missing = "".join(f"Not saved: {log}\n" for log in self.unsaved[earlier:])
            shown = self.triage.redacted(people.with_privacy(job, evidence))
            self.saved.append(SavedLog(job=shown, text=missing + text))

    def _with_kept_ends(self, job: Job, live: Evidence) -> Evidence:
        """An end that the watcher kept comes beside a log that cannot be read, not in its place."""
        kept = with_kept(self.triage.store, job, live) if self.triage.store else live
        return replace(kept, logs=(*live.logs, *(log for log in kept.logs if log not in live.logs)))

    def _copy_each(self, job: Job, evidence: Evidence, redact: Redact, from_platform: bool) -> str:
        copies = []
        for log in (log for log in evidence.logs if log.from_platform is from_platform):
            try:
                copies.append(self._copy(log, evidence, redact))
            except FileNotFoundError:
                continue
            except (OSError, JobDoctorError) as error:
                if not from_platform:
                    self._miss(job, log.name, error, redact)
        return "".join(copies)

    def _copy(self, log: Log, evidence: Evidence, redact: Redact) -> str:
        size = max(min(SavedLog.BYTES, self._room), SavedLog.LEAST_BYTES)
        text = abridged(log, size, redact, lambda: self._quotes(log, evidence))
        self._room -= len(text)
        return text and f"==> {redact(log.name)} <==\n{text}"

    def _quotes(self, log: Log, evidence: Evidence) -> list[Quote]:
        """Those of the job's diagnosis, and those that this log alone would get as a failure's."""
        alone = self.triage.explain(replace(evidence, logs=(log,), facts=(), state=State.FAILED))
        quotes = (*(self.diagnosis.evidence if self.diagnosis else ()), *alone.evidence)
        name = self.triage.redact(log.name)
        return [quote for quote in dict.fromkeys(quotes) if quote.source == name]

    def _miss(self, job: Job, name: str | None, why: Exception | str, redact: Redact) -> None:
        self.met_an_outage |= isinstance(why, ConnectionError | TimeoutError | PlatformDown)
        self.unsaved.append(
            UnsavedLog(redact(job.address), name and redact(name), redact(str(why)))
        )
