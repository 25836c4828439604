"""Turns what Slurm recorded about a run into facts, and into lines in Slurm's own format.

Nothing that a job's owner can word, such as its name or comment, goes into either.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from bot.platforms.slurm.formats import (
    gpus_in_tres,
    megabytes,
    node_names,
    resources,
    seconds,
    size,
)
from bot.platforms.slurm.records import OOM_SIGNAL, Exit, Record, Step
from knowledge.model import Fact, State

_IDLE_SHARE = 0.01
_COULD_NOT_OPEN_OUTPUT = 53
_MAX_STEPS = 10


def facts_of(record: Record) -> list[Fact]:
    source = "squeue" if record.in_controller else "sacct"
    line = status_line(record)
    nodes = node_names(record.nodes)
    peak = max((_peak(step) for step in record.steps), default=0)
    limit = megabytes(resources(record.tres).get("mem", "")) / record.node_count
    is_oom = "OUT_OF_MEMORY" in (record.slurm_state, *(s.slurm_state for s in record.steps))
    values = {
        "slurm_state": record.slurm_state,
        "reason": re.split("[,:]", _reason(record))[0],
        "partition": record.partition,
        "dependency": record.dependency,
        "time_limit": record.time_limit if seconds(record.time_limit) else "",
        "memory_limit": size(limit) if limit else "",
        # Memory is sampled, so a spike that was killed can leave a small and misleading peak.
        "memory_used": size(peak) if peak >= 1 and (not is_oom or peak > limit * 0.9) else "",
        "node": nodes[0] if len(nodes) == 1 else "",
        "gpus": str(gpus_in_tres(record.tres) or ""),
        "cpus": resources(record.tres).get("cpu", ""),
        "node_count": str(len(nodes) or ""),
        "idle_cpu": "yes" if _was_idle(record) else "",
    }
    facts = [Fact(name, value, source, line) for name, value in values.items() if value]
    if record.state is State.FAILED and record.slurm_state != "COMPLETED":
        facts += _exit_facts(record.exit, source, line)
    for step in _relevant_steps(record):
        facts += step_facts(record, step)
    if record.state is State.FAILED and not any(s.state is State.FAILED for s in record.steps):
        facts += _derived_exit_facts(record, source, line)
    if record.earlier:
        last = record.earlier[-1]
        facts.append(Fact("earlier_attempt", _ending(last), "sacct -D", status_line(last)))
    return facts


def step_facts(record: Record, step: Step) -> list[Fact]:
    line = step_line(record, step)
    exits = _exit_facts(step.exit, "sacct", line) if step.state is State.FAILED else ()
    return [Fact("step_state", step.slurm_state, "sacct", line), *exits]


def lines_of(record: Record) -> list[str]:
    return [*(step_line(record, step) for step in _relevant_steps(record)), status_line(record)]


def status_line(record: Record) -> str:
    has_ended = record.state.has_ended or record.slurm_state == "REQUEUED"
    derived = record.derived_exit
    parts = {
        "JobId": record.id,
        "JobState": record.slurm_state,
        "Reason": _reason(record),
        "Dependency": record.dependency,
        "ExitCode": record.exit if has_ended else "",
        "DerivedExitCode": derived if has_ended and derived.is_fault else "",
        "TimeLimit": record.time_limit if seconds(record.time_limit) else "",
        "Partition": record.partition,
        "NodeList": record.nodes,
    }
    return " ".join(f"{key}={value}" for key, value in parts.items() if value)


def step_line(record: Record, step: Step) -> str:
    return f"StepId={record.id}.{step.id} State={step.slurm_state} ExitCode={step.exit}"


def _relevant_steps(record: Record) -> list[Step]:
    """Steps that were stopped along with their job say nothing more than it does."""
    if record.state is State.SUCCEEDED:
        return record.killed_steps[-_MAX_STEPS:] if record.is_batch else []
    failed = [step for step in record.steps if step.state is State.FAILED]
    if record.state is State.RUNNING:
        return [step for step in failed if step is record.steps[-1]]
    return failed[-_MAX_STEPS:]


def _reason(record: Record) -> str:
    # Slurm calls any script that died of a signal a launch failure, a segfault too.
    is_crash = record.exit.signal not in (0, _COULD_NOT_OPEN_OUTPUT)
    return "" if record.reason == "JobLaunchFailure" and is_crash else record.reason


def _exit_facts(exit: Exit, source: str, line: str) -> Iterator[Fact]:
    if exit.code:
        yield Fact("exit_code", str(exit.code), source, line)
    if exit.signal and exit.signal != OOM_SIGNAL:
        yield Fact("signal", str(exit.signal), source, line)


def _derived_exit_facts(record: Record, source: str, line: str) -> Iterator[Fact]:
    if record.derived_exit.signal == OOM_SIGNAL:
        yield Fact("step_state", "OUT_OF_MEMORY", source, line)
    elif record.derived_exit.is_fault:
        yield Fact("step_state", "FAILED", source, line)
        yield from _exit_facts(record.derived_exit, source, line)


def _ending(attempt: Record) -> str:
    if attempt.exit.signal == OOM_SIGNAL:
        return "OUT_OF_MEMORY"
    if attempt.slurm_state in ("REQUEUED", "FAILED") and attempt.exit.code:
        return f"exit code {attempt.exit.code}"
    return attempt.slurm_state


def _peak(step: Step) -> float:
    """MaxRSS without a unit is in bytes."""
    return 0 if step.peak_memory.isdecimal() else megabytes(step.peak_memory)


def _was_idle(record: Record) -> bool:
    if record.is_part:  # another part may have been busy
        return False
    is_measured = record.steps and all(step.peak_memory for step in record.steps)
    if not (is_measured and record.is_batch and record.started_at and record.ended_at):
        return False
    elapsed = (record.ended_at - record.started_at).total_seconds()
    return elapsed >= 60 and sum(s.cpu_seconds for s in record.steps) < elapsed * _IDLE_SHARE
