"""Makes one answer from what a job's logs show and what its dumps show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from knowledge.diagnose.errors import Error
from knowledge.dumps.verdict import Shows, Verdict
from knowledge.model import Cause, Diagnosis, Finding

_ENDED_FROM_OUTSIDE = (Cause.TIME_LIMIT, Cause.PREEMPTED, Cause.CANCELLED)
_MOST_QUOTES, _OF_LOGS = 12, 4


def joined(
    answer: Diagnosis, worded: Diagnosis, verdict: Verdict, errors: Sequence[Error]
) -> Diagnosis:
    """`answer` is that of the logs, and `worded` is what the dumps alone would give."""
    error = _winner(answer, errors)
    if answer.cause in _ENDED_FROM_OUTSIDE:
        return _with_finding(answer, worded) if verdict.has_suspect else answer
    if verdict.has_suspect and error and _knows_better(answer, error, verdict):
        return _filled_in(answer, worded, verdict)
    if not verdict.has_suspect and error:
        return answer
    if worded.cause is Cause.UNKNOWN:
        return replace(answer, explanation=f"{answer.explanation} {verdict.sentence}")
    return replace(
        worded,
        evidence=(*worded.evidence, *answer.evidence[:_OF_LOGS])[:_MOST_QUOTES],
        other_findings=answer.other_findings,
        gaps=answer.gaps,
        ranking=answer.ranking,
        progress=answer.progress,
        how_far=answer.how_far,
        stopped_at=answer.stopped_at,
        restarts=answer.restarts,
    )


def _knows_better(answer: Diagnosis, error: Error, verdict: Verdict) -> bool:
    """Returns whether the logs' answer stands. Dumps say where a job stopped, and seldom why."""
    if error.role == "cause" or answer.cause not in (Cause.COLLECTIVE, Cause.UNKNOWN):
        return True
    named = {culprit.rank for culprit in answer.culprits}
    if named and (answer.cause is Cause.UNKNOWN or verdict.shows is Shows.NO_DUMP):
        return True
    # Advice for the job's owner comes from what the log shows the job doing.
    agrees = not named or named == {culprit.rank for culprit in verdict.culprits}
    return answer.fix_by == "user" and agrees


def _filled_in(answer: Diagnosis, worded: Diagnosis, verdict: Verdict) -> Diagnosis:
    """Adds the culprit, unless the logs have already put the fault elsewhere."""
    evidence = (*answer.evidence[: _MOST_QUOTES - 2], *worded.evidence)[:_MOST_QUOTES]
    if answer.culprits:
        agrees = {each.rank for each in answer.culprits} & {each.rank for each in worded.culprits}
        return replace(answer, evidence=evidence) if agrees else answer
    explanation = f"{answer.explanation} {verdict.sentence}"
    if answer.cause is Cause.COLLECTIVE:
        explanation = f"{verdict.sentence} {answer.explanation}"
        answer = replace(answer, rank_fault=answer.rank_fault or worded.rank_fault)
    answer = replace(answer, explanation=explanation, evidence=evidence)
    if answer.node and worded.node and answer.node != worded.node:
        return answer
    return replace(
        answer, rank=worded.rank, node=answer.node or worded.node, culprits=worded.culprits
    )


def _with_finding(answer: Diagnosis, worded: Diagnosis) -> Diagnosis:
    """More time does not help a job that hung."""
    finding = Finding(worded.cause, worded.title, worded.explanation, worded.fix, worded.rule)
    return replace(answer, other_findings=(finding, *answer.other_findings), action=None)


def _winner(answer: Diagnosis, errors: Sequence[Error]) -> Error | None:
    """Returns the error that the answer rests on."""
    if not errors or answer.cause is Cause.NONE:
        return None
    hit = errors[0].hit
    return errors[0] if errors[0].is_exception or (hit and hit.rule.id == answer.rule) else None
