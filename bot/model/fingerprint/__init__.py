"""Decides when two failures count as the same one.

A fingerprint comes from the cause, the quoted lines, the ranks and the job. It never reads the
title or the explanation, whose words depend on the job and on the release.
"""

from __future__ import annotations

import hashlib
import re

from bot.model import Job
from bot.model.culprits import is_the_jobs_own
from bot.model.fingerprint.error_lines import (
    decisive_text,
    error_line,
    last_line,
    users_frame,
    without_run_details,
)
from bot.model.fingerprint.phrases import NODES_DISK, OF_A_REPOSITORY, QUOTA, TIMED_OUT, phrase_in
from bot.model.fingerprint.subjects import OF_A_DISK, OF_A_HOST, Subjects
from bot.model.missing_evidence import lacks_evidence
from knowledge.diagnose.lessons import is_taught
from knowledge.model import Cause, Diagnosis, RankFault

# For these, the details differ from job to job while the fault stays the same.
ONE_FAULT = {
    *(Cause.GPU_OOM, Cause.HOST_OOM, Cause.SHARED_MEMORY, Cause.TIME_LIMIT, Cause.PREEMPTED),
    *(Cause.NODE_FAILURE, Cause.GPU_HARDWARE, Cause.COLLECTIVE, Cause.NUMERICAL, Cause.QUEUED),
}
# A better rule often moves an error from one of these to another, so they count as one cause.
OF_THE_CODE = {Cause.UNKNOWN, Cause.USER_CODE, Cause.CONFIG, Cause.BAD_DATA}
# A platform words one such fault differently for each job, and only the rule sees through that.
OF_THE_PLATFORM = {
    *(Cause.CAPACITY, Cause.QUOTA, Cause.IMAGE, Cause.CONTAINER_RUNTIME, Cause.PLATFORM),
    Cause.CANCELLED,
}
# The peer that these families of rules name is another of the job's own ranks.
AMONG_RANKS = ("rendezvous", "fabric", "collective")
MISTAKE = re.compile(r"(Assertion|Attribute|Index|Key|Name|NotImplemented|Type|Value)Error\b")
# Unlike other numbers, these name the fault.
ERROR_CODE = re.compile(r"\b(?:E|ERR|ORA|SQL)[-_]?\d{3,5}\b|\b(?i:code|errno|status)[ =:]+-?\d+\b")
NUMBER = re.compile(r"\b[0-9a-f-]{8,}\b|\d+")
# A long line is quoted only in part, and where it is cut depends on the numbers in it.
WORDS_COMPARED = 40


def signature(diagnosis: Diagnosis, job: Job | None = None) -> str:
    """A fingerprint is the cause and a digest of the error, without the job's own names."""
    detail = " ".join(_details(diagnosis, Subjects(diagnosis, job)))
    digest = hashlib.sha256(detail.encode(errors="replace")).hexdigest()
    cause = "error" if diagnosis.cause in OF_THE_CODE else diagnosis.cause
    return f"{cause} {digest[:12]}"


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
    cause, rule = diagnosis.cause, diagnosis.rule or ""
    if fault := diagnosis.rank_fault:
        return _of_the_ranks(fault, subjects)
    # A job that hung until its time limit has nothing in common with one that needed longer.
    if cause is Cause.COLLECTIVE or (cause is Cause.TIME_LIMIT and not diagnosis.action):
        return [rule]
    if cause in ONE_FAULT:
        return []
    if lacks_evidence(diagnosis) or not diagnosis.evidence:
        return [rule]
    if shows_no_error(diagnosis):
        ending = "" if rule.startswith("guess-") else rule
        return [ending, *subjects.plain_words(without_run_details(last_line(diagnosis)))]
    text = decisive_text(diagnosis)
    if cause is Cause.NETWORK and (family := rule.partition("-")[0]) in AMONG_RANKS:
        return [family, phrase_in(text)]
    if cause is Cause.DISK_FULL and not is_taught(diagnosis):
        return _full_disk(text, subjects)
    is_recorded = cause is not Cause.UNKNOWN and diagnosis.evidence[0].line is None
    if cause in OF_THE_PLATFORM or is_recorded or is_taught(diagnosis):
        return [rule, *sorted(subjects.named_in(text))]
    if cause in OF_THE_CODE:
        # An unknown error in a library may hit many people's scripts at once.
        is_a_mistake = cause is not Cause.UNKNOWN or MISTAKE.match(text)
        return [*_words(text, subjects), *(users_frame(diagnosis) if is_a_mistake else ())]
    return _phrase_and_subject(text, subjects) or _words(text, subjects)


def _of_the_ranks(fault: RankFault, subjects: Subjects) -> list[str]:
    """The victims print the same whatever happened, and two people's bugs are not one bug."""
    is_a_bug = is_the_jobs_own(subjects.diagnosis) or fault.signal not in (None, "SIGKILL")
    owner = subjects.job.owner if subjects.job and is_a_bug else None
    whose = owner.account if owner else ""
    return [fault.pattern, fault.signal or "", gist(fault.place or ""), whose]


def _full_disk(text: str, subjects: Subjects) -> list[str]:
    """A quota is one person's though the disk is shared, and each node has its own disk."""
    phrase, owner = phrase_in(text), subjects.job and subjects.job.owner
    whose = {QUOTA: owner and owner.account, NODES_DISK: subjects.diagnosis.node}.get(phrase)
    return [phrase, whose or "", *sorted(subjects.named_in(text))]


def _phrase_and_subject(text: str, subjects: Subjects) -> list[str]:
    """Reduces an error that many programs report, each in its own words. Otherwise it is empty."""
    cause, phrase = subjects.diagnosis.cause, phrase_in(text)
    named = sorted(subjects.named_in(text))
    if cause is Cause.RATE_LIMITED:
        return named
    if phrase in OF_A_REPOSITORY and (repository := subjects.repository()):
        return [phrase, repository]
    needs_no_name = cause in {*OF_A_DISK, *OF_A_HOST, Cause.OS_LIMIT} and phrase != TIMED_OUT
    if phrase and (named or needs_no_name):
        return [phrase, *(() if cause is Cause.OS_LIMIT else named)]
    return []


def _words(text: str, subjects: Subjects) -> list[str]:
    text = " ".join(without_run_details(text).split()[:WORDS_COMPARED])
    return sorted({*subjects.words(text), *subjects.named_in(text), *ERROR_CODE.findall(text)})
