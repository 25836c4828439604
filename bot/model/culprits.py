"""Decides what the rank at fault says about a job's nodes."""

from __future__ import annotations

from bot.model import Job
from knowledge.model import Diagnosis
from knowledge.nodes.model import host_of

_OUTSIDE = ("absent", "died")
"""A node can make a rank hang or die, but it cannot make it call the wrong collective."""
_USUALLY_A_BUG = ("SIGSEGV", "SIGABRT", "SIGFPE")


def blamed_nodes(job: Job, diagnosis: Diagnosis) -> list[str]:
    """Returns those of the job's nodes that the evidence names. A log may add a domain."""
    named = {each.node for each in diagnosis.culprits if each.node} or {diagnosis.node or ""}
    if exact := [node for node in job.nodes if node in named]:
        return exact
    hosts = {host_of(name) for name in named}
    return [node for node in job.nodes if host_of(node) in hosts]


def is_the_jobs_own(diagnosis: Diagnosis) -> bool:
    """Returns whether the ranks fell apart because of the job's code, wherever it had run."""
    fault = diagnosis.rank_fault
    return fault is not None and (diagnosis.fix_by == "user" or fault.pattern not in _OUTSIDE)


def node_worth_avoiding(job: Job, diagnosis: Diagnosis) -> str | None:
    """Returns the one node, of several, whose ranks hung or died for no known reason."""
    fault, nodes = diagnosis.rank_fault, blamed_nodes(job, diagnosis)
    if not (fault and diagnosis.culprits) or is_the_jobs_own(diagnosis):
        return None
    if fault.signal in _USUALLY_A_BUG:
        return None
    is_one_of_several = len(nodes) == 1 < len(job.nodes)
    return nodes[0] if is_one_of_several and diagnosis.retry not in ("after_fix", "no") else None
