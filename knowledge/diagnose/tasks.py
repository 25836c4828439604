"""The tasks of an array fail independently, so each gets a diagnosis of its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from knowledge.model import Cause, Diagnosis, Evidence, Finding


def by_task(evidence: Evidence, judge: Callable[[Evidence], Diagnosis]) -> Diagnosis:
    """Leads with a fault of the cluster, or else the first known cause. The rest are findings."""
    tasks = dict.fromkeys(log.task for log in evidence.logs if log.task)
    if len(tasks) < 2:
        return judge(evidence)
    found = {task: judge(_of(task, evidence)) for task in tasks}
    found = {task: each for task, each in found.items() if each.cause is not Cause.NONE} or found
    lead = min(found, key=lambda t: (found[t].cause is Cause.UNKNOWN, found[t].fix_by != "admin"))
    answer = found[lead]
    others = {_title(answer): lead}
    for task, diagnosis in found.items():
        others.setdefault(_title(diagnosis), task)
    findings = [_finding(task, found[task]) for task in others.values() if task != lead]
    if not findings:
        return answer
    return replace(
        answer,
        explanation=f"{answer.explanation} This is task {lead}; others failed in other ways.",
        other_findings=(*findings, *answer.other_findings),
    )


def _of(task: str, evidence: Evidence) -> Evidence:
    return replace(
        evidence,
        logs=tuple(log for log in evidence.logs if log.task in (task, None)),
        facts=tuple(fact for fact in evidence.facts if fact.task in (task, None)),
    )


def _title(diagnosis: Diagnosis) -> str:
    """Returns the title, with the node or the error line if many failures share that title."""
    if diagnosis.cause not in (Cause.UNKNOWN, Cause.USER_CODE):
        return diagnosis.title + (
            f" ({diagnosis.node})" if diagnosis.fix_by == "admin" and diagnosis.node else ""
        )
    lines = [q.text for q in diagnosis.evidence if q.line and not q.text.startswith("srun:")]
    return f"{diagnosis.title} ({lines[0].strip()})" if lines else diagnosis.title


def _finding(task: str, found: Diagnosis) -> Finding:
    title = f"Task {task}: {_title(found)}"
    return Finding(found.cause, title, found.explanation, found.fix, found.rule)
