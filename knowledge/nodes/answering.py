"""Decides whether a node's fault is the cause, is worth a mention, or is beside the point."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from knowledge.diagnose.advice import advise
from knowledge.diagnose.fallbacks import UNFAMILIAR
from knowledge.diagnose.running import HUNG
from knowledge.model import Cause, Culprit, Diagnosis, Evidence, Health, Redact, State
from knowledge.nodes.faults import Fault, faults_in
from knowledge.nodes.model import BUSY_PERCENT, GpuUse, NodeHealth, host_of, late_gpu
from knowledge.rulebook.rule import Rulebook

_OF_THE_MACHINE = (Cause.GPU_HARDWARE, Cause.NODE_FAILURE)
_FROM_A_GPU = re.compile(r"(?i)CUDA[ _]error|CUBLAS_|CUDNN_|NCCL error|nccl\w+Error")
_LATE = "left its GPU idle while the others waited"


def is_worth_asking(diagnosis: Diagnosis, evidence: Evidence, rulebook: Rulebook) -> bool:
    """A job's own clear error stands whatever its nodes did, so nobody is asked about them."""
    if evidence.state is State.RUNNING:
        return _health(evidence) in (Health.HUNG, Health.QUIET)
    if evidence.state is not State.FAILED or diagnosis.cause is Cause.GPU_OOM:
        return False
    is_from_a_gpu = any(_FROM_A_GPU.search(quote.text) for quote in diagnosis.evidence[:1])
    may_be_the_node = diagnosis.cause in (*_OF_THE_MACHINE, Cause.GPU_UNAVAILABLE)
    return may_be_the_node or is_from_a_gpu or _is_bare(diagnosis, evidence, rulebook)


def with_node_health(
    diagnosis: Diagnosis, evidence: Evidence, health: NodeHealth, rulebook: Rulebook, redact: Redact
) -> Diagnosis:
    diagnosis = replace(diagnosis, gaps=(*diagnosis.gaps, *map(redact, health.gaps)))
    is_bare = _is_bare(diagnosis, evidence, rulebook)
    faults = faults_in(health, evidence, rulebook)
    fault = _to_blame(faults, diagnosis, is_hung=_health(evidence) == Health.HUNG)
    if fault and (is_bare or diagnosis.cause in (*_OF_THE_MACHINE, Cause.GPU_UNAVAILABLE)):
        worded = advise(fault.rule, fault.values, redact)
        if diagnosis.cause in _OF_THE_MACHINE:
            node = diagnosis.node or redact(fault.report.node)
            return replace(_adding(diagnosis, worded.explanation), node=node)
        return _caused_by(worded, redact(fault.report.node), diagnosis)
    if is_bare or evidence.state is State.RUNNING:
        diagnosis = _with_use(diagnosis, health.uses, evidence.state is State.RUNNING, redact)
    return _mentioning(faults, diagnosis, redact) if faults else diagnosis


def _is_bare(diagnosis: Diagnosis, evidence: Evidence, rulebook: Rulebook) -> bool:
    """Returns whether the logs show only that the job hung, timed out or died, and not why."""
    if diagnosis.rule == HUNG.id:
        return True
    if diagnosis.cause is Cause.TIME_LIMIT:
        return _health(evidence) == Health.HUNG
    if diagnosis.fix_by == "user" or diagnosis.title == UNFAMILIAR.title:
        return False
    rule = next((rule for rule in rulebook.rules if rule.id == diagnosis.rule), None)
    if diagnosis.cause is Cause.NETWORK:
        return rule is not None and rule.role == "symptom"
    is_taught = diagnosis.rule is not None and rule is None
    return diagnosis.cause in (Cause.COLLECTIVE, Cause.UNKNOWN) and not is_taught


def _to_blame(faults: Sequence[Fault], diagnosis: Diagnosis, is_hung: bool) -> Fault | None:
    """Returns a fault of the culprit's node, or else of the only node that had one."""
    likely = [each for each in faults if each.is_the_jobs and (each.is_recent or is_hung)]
    if suspects := _suspects(diagnosis):
        return next((each for each in likely if host_of(each.report.node) in suspects), None)
    return likely[0] if len({each.report.node for each in likely}) == 1 else None


def _suspects(diagnosis: Diagnosis) -> set[str]:
    return {host_of(culprit.node) for culprit in diagnosis.culprits if culprit.node}


def _caused_by(worded: Diagnosis, node: str, diagnosis: Diagnosis) -> Diagnosis:
    parts = (diagnosis.explanation, worded.explanation)
    return replace(
        diagnosis,
        cause=worded.cause,
        title=worded.title,
        explanation=" ".join(parts if diagnosis.culprits else reversed(parts)),
        fix=worded.fix,
        rule=worded.rule,
        retry=worded.retry,
        fix_by=worded.fix_by,
        action=worded.action,
        rank=diagnosis.rank if _suspects(diagnosis) else None,
        node=node,
        hours_needed=None,
    )


def _mentioning(faults: Sequence[Fault], diagnosis: Diagnosis, redact: Redact) -> Diagnosis:
    fault, suspects = faults[0], _suspects(diagnosis)
    others = {each.report.node for each in faults} - {fault.report.node}
    if not fault.is_the_jobs:
        doubt = "Other jobs may share that node, and I cannot tell whose GPU it was."
    elif suspects and host_of(fault.report.node) not in suspects:
        doubt = "The rank at fault ran on another node, so that may be unrelated."
    elif others:
        count = f"{len(others)} more of the job's nodes"
        doubt = f"{count} reported a fault too, and I cannot tell which one mattered."
    else:
        doubt = "I cannot tell whether that played a part."
    return _adding(diagnosis, f"{advise(fault.rule, fault.values, redact).explanation} {doubt}")


def _with_use(
    diagnosis: Diagnosis, uses: Sequence[GpuUse], is_running: bool, redact: Redact
) -> Diagnosis:
    if (late := late_gpu(uses)) and (is_running or diagnosis.cause is not Cause.UNKNOWN):
        return _with_late_gpu(diagnosis, late, len(uses) - 1, redact)
    if not (is_running and uses):
        return diagnosis
    its_gpus = "Its GPU is" if len(uses) == 1 else f"All {len(uses):,} of its GPUs are"
    if all(use.is_idle for use in uses):
        return _adding(diagnosis, f"{its_gpus} idle.")
    if all(use.usual_percent >= BUSY_PERCENT for use in uses):
        return _adding(diagnosis, f"{its_gpus} busy, but a GPU that is stuck looks busy too.")
    return diagnosis


def _with_late_gpu(diagnosis: Diagnosis, late: GpuUse, busy: int, redact: Redact) -> Diagnosis:
    node, others = redact(late.node), "the other was" if busy == 1 else f"the other {busy:,} were"
    seen = f"In the last minutes GPU {late.gpu} of {node} was idle, while {others} busy"
    if diagnosis.culprits:
        agrees = host_of(node) in _suspects(diagnosis)
        return _adding(diagnosis, f"{seen}.") if agrees else diagnosis
    who = "the rank on that GPU" if late.rank is None else f"rank {late.rank}"
    step = f"Look first at what {who} was doing, on {node}."
    diagnosis = _adding(diagnosis, f"{seen}, so they were probably waiting for {who}.")
    if diagnosis.cause is Cause.NONE:
        return diagnosis
    culprits = () if late.rank is None else (Culprit(late.rank, node, _LATE),)
    return replace(diagnosis, fix=(step, *diagnosis.fix[:2]), rank=late.rank, culprits=culprits)


def _adding(diagnosis: Diagnosis, sentences: str) -> Diagnosis:
    return replace(diagnosis, explanation=f"{diagnosis.explanation} {sentences}")


def _health(evidence: Evidence) -> str | None:
    return next((fact.value for fact in evidence.facts if fact.name == "health"), None)
