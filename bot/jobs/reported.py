"""Uses the log that came with a webhook, if the job's own logs are missing or show no error."""

from __future__ import annotations

from dataclasses import replace

from bot.db import Store
from bot.db.tables.watching import SavedEvidence, SavedTail
from bot.jobs.originals import Originals
from bot.model import Job
from bot.model.events import Report
from knowledge.model import Evidence, Log, Part

NAME = "the reported log"
NOTE = "The platform gave me no log with an error in it, so I used the one that was sent to me."


def log_of(text: str, parts: tuple[Part, ...], originals: Originals) -> Log:
    return replace(Log.of(NAME, originals.of(text)), parts=parts)


def save_reported_log(store: Store, job: Job, report: Report) -> None:
    """The log is saved so that `status` later gives the same answer as the alert."""
    log = SavedTail(NAME, report.log or "", from_platform=False, node=None, parts=report.parts)
    with store.transaction() as session:
        session.merge(SavedEvidence(**_key(job), logs=(log,), facts=(), is_final=False))


def with_reported(store: Store, job: Job, evidence: Evidence, originals: Originals) -> Evidence:
    if not job.state.has_ended:
        return evidence
    with store.reading() as session:
        saved = session.get(SavedEvidence, _key(job))
    if saved is None:
        return evidence
    log = log_of(saved.logs[0].text, saved.logs[0].parts, originals)
    return replace(evidence, logs=(log, *evidence.logs), gaps=(NOTE, *evidence.gaps))


def _key(job: Job) -> dict[str, str]:
    """A reported log has its own row, beside what the watcher saved of the same attempt."""
    return {"platform": job.platform, "uid": job.uid, "attempt": f"{job.attempt} reported"}
