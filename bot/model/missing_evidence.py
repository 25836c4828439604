"""Builds the diagnosis for a job whose log cannot be read, or which has vanished."""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC, datetime

from bot.model import Job
from knowledge.model import Cause, Diagnosis

UNREAD, VANISHED = "log-out-of-reach", "job-vanished"
"""These take the place of a rule's id in a diagnosis."""
WILL_TRY = "I could not read its log yet, and will try again."
GAVE_UP = "I could not read its log, and have stopped trying."
# A rank that lost its peers is seldom the one at fault.
IN_ANOTHER_LOG = (Cause.UNKNOWN, Cause.COLLECTIVE)


def without_its_log(found: Diagnosis) -> Diagnosis:
    """Notes that the log could not be read, and keeps a cause that the other evidence shows."""
    found = replace(found, gaps=(WILL_TRY, *found.gaps))
    if found.cause not in IN_ANOTHER_LOG:
        return found
    return replace(
        found,
        cause=Cause.UNKNOWN,
        rule=UNREAD,
        title="Cause unknown",
        explanation="I could not read its log, and nothing else that I have shows the cause.",
        fix=(),
        retry=None,
        fix_by=None,
        action=None,
    )


def given_up(diagnosis: Diagnosis) -> Diagnosis:
    return replace(diagnosis, gaps=(GAVE_UP, *diagnosis.gaps[1:]))


def missing_log(diagnosis: Diagnosis) -> str | None:
    """Returns WILL_TRY or GAVE_UP if the diagnosis was made while a log could not be read."""
    return next((gap for gap in diagnosis.gaps[:1] if gap in (WILL_TRY, GAVE_UP)), None)


def vanished(job: Job, last_listed: datetime, saved: Diagnosis | None) -> Diagnosis:
    """`saved` explains an earlier pod failure. The job may have recovered, so it is only quoted."""
    explanation = (
        f"It was last listed as running at {last_listed.astimezone(UTC):%H:%M UTC on %Y-%m-%d}, "
        f"and {job.platform} no longer has it. It may have finished, failed or been deleted."
    )
    if saved:
        explanation += " I had saved these lines when a part of it failed or restarted."
    return Diagnosis(
        Cause.UNKNOWN,
        "I did not see how it ended",
        explanation,
        ("If you did not delete it, check its output or checkpoints to see how far it got.",),
        VANISHED,
        evidence=saved.evidence if saved else (),
        is_private=bool(saved and saved.is_private),
    )


def lacks_evidence(diagnosis: Diagnosis) -> bool:
    return diagnosis.rule in (UNREAD, VANISHED)
