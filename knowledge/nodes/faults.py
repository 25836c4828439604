"""Picks the faults out of what was recorded about the nodes, by the rulebook's clues."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, datetime

from knowledge.diagnose.values import ErrorValues, Values
from knowledge.logs.progress.training import duration
from knowledge.model import Evidence
from knowledge.nodes.model import NodeHealth, NodeReport
from knowledge.rulebook.conditions import Lookup
from knowledge.rulebook.rule import Rule, Rulebook

RULES = {"gpu": "node-reported-gpu-fault", "node": "node-reported-failure"}
"""This gives the rule for each value of the clue `node_fault` that can end a job."""
_REACH_SECONDS = {"gpu": 2 * 3600, "node": 35 * 60}
"""A job that ran on for longer than this after a fault had probably survived it."""
_LONGEST_TEXT = 2000


@dataclass(frozen=True)
class Fault:
    report: NodeReport
    kind: str
    rule: Rule
    values: Lookup
    is_recent: bool

    @property
    def is_the_jobs(self) -> bool:
        """A node's failure hits every job on it, but a GPU may be a neighbour's."""
        return self.kind == "node" or self.report.is_own


def faults_in(health: NodeHealth, evidence: Evidence, rulebook: Rulebook) -> list[Fault]:
    """Returns the faults, with the most telling first: the job's own, a GPU's, and an Xid."""
    rules = {rule.id: rule for rule in rulebook.rules if rule.id in RULES.values()}
    faults, removed = [], set()
    for report in sorted(health.reports, key=lambda report: report.at):
        values = _values(report, health.ended, evidence, rulebook)
        kind = found.text if (found := values("node_fault")) else ""
        if kind == "removal":
            removed.add(report.node)
        is_planned = kind == "node" and report.node in removed
        if not is_planned and (rule := rules.get(RULES.get(kind, ""))):
            is_recent = health.ended - report.at <= _REACH_SECONDS[kind]
            faults.append(Fault(report, kind, rule, values, is_recent))
    return sorted(faults, key=_priority)


def _priority(fault: Fault) -> tuple[float, ...]:
    doubts = (not fault.is_the_jobs, not fault.is_recent, fault.kind != "gpu")
    return *doubts, not fault.values("xid"), fault.report.gpu is None, fault.report.at


def _values(report: NodeReport, ended: float, evidence: Evidence, rulebook: Rulebook) -> Lookup:
    stated = {
        "node": report.node,
        "node_report": report.text[:_LONGEST_TEXT],
        "reported_by": report.source,
        "reported_at": f"{datetime.fromtimestamp(report.at, UTC):%H:%M} UTC",
        "reported_when": _when(ended - report.at, evidence),
        "faulty_gpu": "" if report.gpu is None else str(report.gpu),
    }
    bare = Evidence(platform=evidence.platform, state=evidence.state)
    return Values(ErrorValues((), -1), Rule("", ""), (), bare, rulebook.clues_for, stated, ())


def _when(seconds_before: float, evidence: Evidence) -> str:
    if evidence.state and not evidence.state.has_ended:
        return f"{duration(max(seconds_before, 1))} ago"
    if seconds_before < 60:
        return "as the job ended"
    return f"{duration(seconds_before)} before the job ended"
