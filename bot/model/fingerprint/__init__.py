"""Decides when two failures count as the same one."""

from __future__ import annotations

import hashlib
import re

from bot.model import Job
from bot.model.fingerprint.error_lines import error_line, last_line, without_run_details
from bot.model.fingerprint.subjects import Subjects
from bot.model.missing_evidence import lacks_evidence
from knowledge.model import Cause, Diagnosis
from knowledge.parsing.lines import without_prefixes

# For these, the details differ from job to job while the fault stays the same.
ONE_FAULT = {
    *(Cause.GPU_OOM, Cause.HOST_OOM, Cause.SHARED_MEMORY, Cause.TIME_LIMIT, Cause.PREEMPTED),
    *(Cause.NODE_FAILURE, Cause.GPU_HARDWARE, Cause.COLLECTIVE, Cause.NUMERICAL, Cause.QUEUED),
}
# The peer that these rules name is another of the job's own ranks.
AMONG_RANKS = ("rendezvous-", "fabric-", "collective-")
QUOTA = "disk-quota"
HOW_MANY_RANKS = re.compile(r"\d[\d,]* ranks reported this\.")
# Unlike other numbers, these name the fault.
ERROR_CODE = re.compile(r"\b(?:E|ERR|ORA|SQL)[-_]?\d{3,5}\b|\b(?i:code|errno|status)[ =:]+-?\d+\b")
NUMBER = re.compile(r"\b[0-9a-f-]{8,}\b|\d+")


def signature(diagnosis: Diagnosis, job: Job | None = None) -> str:
    """A fingerprint is the cause and a digest of its subject, without the job's own names."""
    detail = " ".join(_details(diagnosis, Subjects(diagnosis, job)))
    digest = hashlib.sha256(detail.encode(errors="replace")).hexdigest()
    return f"{diagnosis.cause} {digest[:12]}"


def shows_no_error(diagnosis: Diagnosis) -> bool:
    """Two failures that show no error can share a fingerprint and have nothing in common."""
    return diagnosis.cause is Cause.UNKNOWN and error_line(diagnosis) is None


def gist(text: str) -> str:
    """Returns the words of the text, without the numbers and ids that differ between runs."""
    return " ".join(re.findall(r"[^\W_]+", NUMBER.sub(" ", text.lower())))


def batch_of(job: Job) -> str:
    """Returns an id that all tasks of an array share. Any other attempt has its own."""
    identity = (job.platform, job.family) if job.family else (job.platform, job.uid, job.attempt)
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:20]


def is_recognisable(diagnosis: Diagnosis) -> bool:
    is_calm = diagnosis.cause in (Cause.NONE, Cause.QUEUED, Cause.CANCELLED)
    return not (is_calm or shows_no_error(diagnosis))


def _details(diagnosis: Diagnosis, subjects: Subjects) -> list[str]:
    rule = diagnosis.rule or ""
    if diagnosis.cause in ONE_FAULT:
        return []
    if lacks_evidence(diagnosis):
        return [rule]
    if diagnosis.cause is Cause.UNKNOWN:
        line = error_line(diagnosis)
        if line is None:
            return [rule, *subjects.plain_words(without_run_details(last_line(diagnosis)))]
        line = without_run_details(line)
        return sorted({*subjects.words(line), *subjects.named_in(line), *ERROR_CODE.findall(line)})
    if rule.startswith(AMONG_RANKS):
        return [rule]
    # A rule's explanation names the subject if the rule captures one. Otherwise its line may.
    explanation = HOW_MANY_RANKS.sub("", diagnosis.explanation)
    named = subjects.words(explanation) | subjects.named_in(_error(diagnosis))
    # A quota is one person's, though the disk is shared.
    owner = subjects.job and subjects.job.owner
    return [rule, *sorted(named), *([owner.account] if owner and rule == QUOTA else [])]


def _error(diagnosis: Diagnosis) -> str:
    """Returns the decisive line, and the address that git or the Hub gives just below it."""
    if not diagnosis.evidence:
        return ""
    first, *others = diagnosis.evidence
    below = [
        quote
        for quote in others
        if first.line and quote.source == first.source and "://" in quote.text
        if quote.line in (first.line + 1, first.line + 2)
    ]
    return " ".join(without_prefixes(quote.text) for quote in (first, *below))
