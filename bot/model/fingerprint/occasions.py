"""Which failures are one occasion, and which can be recognised when they come again."""

from __future__ import annotations

import hashlib

from bot.model import Job
from bot.model.fingerprint import says_nothing
from knowledge.model import Cause, Diagnosis


def batch_of(job: Job) -> str:
    """The same for all tasks of an array."""
    identity = (job.platform, job.family) if job.family else (job.platform, job.uid, job.attempt)
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:20]


def is_recognisable(diagnosis: Diagnosis) -> bool:
    is_calm = diagnosis.cause in (Cause.NONE, Cause.QUEUED, Cause.CANCELLED)
    return not (is_calm or says_nothing(diagnosis))
