"""Cancels a job, and finds the waiting jobs that can never start."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from bot.errors import Refusal
from bot.model import Job, Plan, spec_hash, wording
from bot.platforms.changes import changed_since_preview
from bot.platforms.slurm import job_limits
from bot.platforms.slurm.commands import Commands
from bot.platforms.slurm.formats import task_count
from bot.platforms.slurm.records import Record
from knowledge.model import State

_FILTERS = ("PENDING", "RUNNING", "SUSPENDED")
_NEVER = "DependencyNeverSatisfied"
_OVER_A_LIMIT = re.compile(r"Partition(Time|Node)Limit|(QOS|Assoc)Max\w+Per(Job|Node)(Limit)?")


def plan(job: Job, records: Sequence[Record]) -> Plan:
    live = _live(job, records)
    notes = []
    if live[0].array and live[0].array == job.id:
        counts = {
            state: sum(task_count(task.task) for task in live if task.state is state)
            for state in (State.RUNNING, State.PENDING)
        }
        ended = " and ".join(f"{count:,} {state}" for state, count in counts.items() if count)
        notes.append(f"It ends every unfinished task of the array: now {ended}.")
    if live[0].is_part:
        notes.append("It is part of a heterogeneous job. Cancelling the first part ends them all.")
    if job.state is State.RUNNING:
        notes.append("Slurm sends SIGTERM and then SIGKILL. Work since its last save is lost.")
    return Plan(_hash(job), notes=tuple(notes))


def cancel(slurm: Commands, job: Job, records: Sequence[Record], approved: Plan) -> None:
    live = _live(job, records)
    if _hash(job) != approved.spec_hash:
        raise changed_since_preview(job.address)
    first, states = live[0], {record.slurm_state for record in live}
    filters = [f"--user={first.uid}"]
    is_running_array = first.array == job.id and job.state is State.RUNNING
    if len(states) == 1 and first.slurm_state in _FILTERS and not is_running_array:
        filters.append(f"--state={first.slurm_state}")
    if job.id != first.array and first.number == first.array:
        # With any filter, scancel ends all the waiting tasks that share this task's record.
        filters = []
    slurm.write("scancel", *filters, job.id)


def cleanup_plan(
    slurm: Commands, job: Job, records: Sequence[Record], queue: Sequence[Record], age: timedelta
) -> Plan | None:
    live = [record for record in records if not record.state.has_ended]
    # A requeue resets the submit time of the record, but not that of the job.
    since = max((record.submitted_at for record in live if record.submitted_at), default=None)
    if job.is_protected or not since or (waited := datetime.now(UTC) - since) < age:
        return None
    if not all(_cannot_start(slurm, record) for record in live):
        return None
    reasons = sorted({record.reason for record in live})
    warnings = []
    if reasons != [_NEVER]:
        warnings.append("It would start if its request were lowered or the limit raised.")
    if waiting := _first_dependent(job, queue):
        warnings.append(f"Job {waiting} waits for it to end, and may then start.")
    return Plan(
        _hash(job),
        reason=f"cannot start ({', '.join(reasons)}), submitted {wording.duration(waited)} ago",
        warning=" ".join(warnings) or None,
    )


def _cannot_start(slurm: Commands, record: Record) -> bool:
    if record.slurm_state != "PENDING" or record.is_held or record.is_part:
        return False
    if record.reason == "PartitionNodeLimit":  # also given while nodes are down or drained
        return 0 < job_limits.max_nodes(slurm, record) < record.node_count
    return record.reason == _NEVER or bool(_OVER_A_LIMIT.fullmatch(record.reason))


def _first_dependent(job: Job, queue: Sequence[Record]) -> str | None:
    waits = re.compile(rf"\bafter(any|notok)?:{re.escape(job.id)}(?!\d)")
    return next((r.id for r in queue if not r.state.has_ended and waits.search(r.dependency)), None)


def _live(job: Job, records: Sequence[Record]) -> list[Record]:
    live = [r for r in records if r.in_controller and not r.state.has_ended]
    if not live:
        raise Refusal(f"Slurm is no longer running or queueing `{job.address}`.")
    return live


def _hash(job: Job) -> str:
    return spec_hash([job.uid, job.attempt, job.state, job.owner and job.owner.account])
