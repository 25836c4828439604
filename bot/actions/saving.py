"""Copies the logs that an action is about to destroy, and names those that it cannot copy."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.db.tables import SavedLog
from bot.errors import JobDoctorError, PlatformDown, PlatformError
from bot.jobs import Jobs
from bot.jobs.ask_platforms import platform_errors
from bot.jobs.saved_evidence import with_saved_evidence
from bot.model import Job, Target, UnsavedLog, with_privacy
from knowledge.logs.abridging import abridged
from knowledge.model import Diagnosis, Evidence, Log, Quote, Redact, State

MOST_BYTES = 128 * 2**20  # for one action on one target; any further log is not saved
NO_LIST = "I could not ask which jobs are running."


@dataclass
class Saving:
    """Collects the copies for one action on one target. They are stored when it is claimed."""

    jobs: Jobs
    diagnosis: Diagnosis | None
    saved: list[SavedLog] = field(default_factory=list)
    unsaved: list[UnsavedLog] = field(default_factory=list)
    met_an_outage: bool = False
    """If this is set, another try may save more."""
    _used: int = 0

    def copy_logs_at_risk(self, target: Target) -> None:
        if not target.plan.knows_ends:
            self._note_unsaved(target.job, None, NO_LIST, self.jobs.redact)
        try:
            for job, evidence in self._at_risk(target):
                self._copy_job(job, evidence)
        except PlatformError as error:
            self._note_unsaved(target.job, None, error, self.jobs.redact)

    def _at_risk(self, target: Target) -> Iterator[tuple[Job, Evidence]]:
        with platform_errors(target.job.platform):
            yield from self.jobs.platforms[target.job.platform].logs_at_risk(target)

    def _copy_job(self, job: Job, live: Evidence) -> None:
        evidence = self._with_saved_evidence(job, live)
        redact, earlier = self.jobs.redact.for_job(evidence), len(self.unsaved)
        # The platform's events are all there is of a job that never printed anything.
        text = self._copy_each(job, evidence, redact, from_platform=False)
        text = text or self._copy_each(job, evidence, redact, from_platform=True)
        if text:
            missing = "".join(f"Not saved: {log}\n" for log in self.unsaved[earlier:])
            shown = self.jobs.redacted(with_privacy(job, evidence))
            self.saved.append(SavedLog(job=shown, text=missing + text))

    def _with_saved_evidence(self, job: Job, live: Evidence) -> Evidence:
        """Adds the log ends that the watcher saved. An unreadable log still counts as unsaved."""
        kept = with_saved_evidence(self.jobs.store, job, live) if self.jobs.store else live
        return replace(kept, logs=tuple(dict.fromkeys((*live.logs, *kept.logs))))

    def _copy_each(self, job: Job, evidence: Evidence, redact: Redact, from_platform: bool) -> str:
        copies = []
        for log in (log for log in evidence.texts if log.from_platform is from_platform):
            try:
                copies.append(self._copy(log, evidence, redact))
            except FileNotFoundError:
                continue
            except (OSError, JobDoctorError) as error:
                if not from_platform:
                    self._note_unsaved(job, log.name, error, redact)
        return "".join(copies)

    def _copy(self, log: Log, evidence: Evidence, redact: Redact) -> str:
        if self._used >= MOST_BYTES:
            raise OSError(f"The logs before it fill the {MOST_BYTES // 2**20} MB that I can keep.")
        size = max(min(SavedLog.BYTES, SavedLog.BYTES_IN_ALL - self._used), SavedLog.LEAST_BYTES)
        text = abridged(log, size, redact, lambda: self._quotes(log, evidence))
        self._used += len(text)
        return text and f"==> {redact(log.name)}{', its end' * log.is_tail} <==\n{text}"

    def _quotes(self, log: Log, evidence: Evidence) -> list[Quote]:
        """Returns the lines that the job's diagnosis, or one of this log alone, would quote."""
        alone = self.jobs.explain(replace(evidence, logs=(log,), facts=(), state=State.FAILED))
        quotes = (*(self.diagnosis.evidence if self.diagnosis else ()), *alone.evidence)
        name = self.jobs.redact(log.name)
        return [quote for quote in dict.fromkeys(quotes) if quote.source == name]

    def _note_unsaved(
        self, job: Job, name: str | None, why: Exception | str, redact: Redact
    ) -> None:
        self.met_an_outage |= isinstance(why, ConnectionError | TimeoutError | PlatformDown)
        self.unsaved.append(
            UnsavedLog(redact(job.address), name and redact(name), redact(str(why)))
        )
