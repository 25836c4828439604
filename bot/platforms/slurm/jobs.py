"""Turns Slurm's records into jobs: one for a plain job, a task, a step or a whole array."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.model import PROTECT, Job, Owner, spec_hash
from bot.platforms.interactive import is_session_name
from bot.platforms.slurm.formats import gpus_in_tres, node_names, seconds, task_count
from bot.platforms.slurm.records import Record, Step
from knowledge.model import State

UNSTARTED = "_[]"

_ARRAY_STATES = (State.RUNNING, State.PENDING, State.FAILED, State.CANCELLED, State.SUCCEEDED)
_NAMED_TASKS = 5


def job_of(platform: str, record: Record, places: Mapping[str, int]) -> Job:
    # An array's unstarted tasks have the array's own number, so they need another id.
    id = record.array + UNSTARTED if record.is_unstarted_range else record.id
    submitted_at = _first_submitted(record)
    parts = record.parts if record.parts and not record.is_later_part else (record,)
    nodes = tuple(dict.fromkeys(name for part in parts for name in node_names(part.nodes)))
    return Job(
        platform=platform,
        id=id,
        uid=_uid(id, record, submitted_at),
        name=record.name,
        state=record.state,
        attempt=str(record.restarts + 1),
        owner=Owner(record.user, verified=True) if record.user else None,
        namespace=record.account or None,
        labels=_labels(record, record.is_protected),
        submitted_at=submitted_at,
        started_at=record.started_at if record.state is not State.PENDING else None,
        ended_at=record.ended_at if record.state.has_ended else None,
        gpus=sum(gpus_in_tres(part.tres) for part in parts) or None,
        nodes=nodes if record.state is not State.PENDING else (),
        progress=_task_summary([record]) if record.is_unstarted_range else _progress(record),
        waiting_for=_waiting_for(record.parts_by_relevance[0], places),
        family=record.parent if record.array or record.is_later_part else None,
        is_interactive=_is_interactive(record),
        setbacks=_unreported_oom_kills(record),
        restarts=record.restarts,
    )


def job_of_step(job: Job, step: Step) -> Job:
    return replace(
        job,
        id=f"{job.id}.{step.id}",
        uid=f"{job.uid}.{step.id}",
        name=f"{job.name} ({step.name})",
        state=step.state,
        started_at=step.started_at,
        ended_at=step.ended_at,
        nodes=node_names(step.nodes),
        progress=None,
        waiting_for=None,
    )


def job_of_array(platform: str, tasks: Sequence[Record], places: Mapping[str, int]) -> Job:
    leader = min(tasks, key=lambda task: _ARRAY_STATES.index(task.state))
    submitted_at = min(filter(None, map(_first_submitted, tasks)), default=None)
    last_end = max((task.ended_at for task in tasks if task.ended_at), default=None)
    hostlists = dict.fromkeys(task.nodes for task in tasks if task.state is leader.state)
    return replace(
        job_of(platform, leader, places),
        id=leader.array,
        labels=_labels(leader, any(task.is_protected for task in tasks)),
        uid=_uid(leader.array, leader, submitted_at),
        attempt=str(1 + sum(task.restarts for task in tasks)),
        submitted_at=submitted_at,
        started_at=min((task.started_at for task in tasks if task.started_at), default=None),
        ended_at=last_end if leader.state.has_ended else None,
        nodes=tuple(dict.fromkeys(node_names(",".join(filter(None, hostlists))))),
        progress=_task_summary(tasks),
        family=None,
        setbacks=sum(map(_unreported_oom_kills, tasks)),
    )


def _is_interactive(record: Record) -> bool:
    # Accounting shows a batch job only by its steps.
    is_known = record.in_controller or bool(record.steps)
    return (is_known and not record.is_batch) or is_session_name(record.name)


def _unreported_oom_kills(record: Record) -> int:
    kills = sum(len(part.killed_steps) for part in record.parts or (record,))
    return kills if record.is_batch and record.state is State.SUCCEEDED else 0


def _labels(record: Record, is_protected: bool) -> dict[str, str]:
    labels = {"partition": record.partition, "qos": record.qos, PROTECT: "true" * is_protected}
    return {key: value for key, value in labels.items() if value}


def _first_submitted(record: Record) -> datetime | None:
    """Returns the first submit time, since a requeue resets the record's own."""
    return (record.earlier[0] if record.earlier else record).submitted_at


def _uid(id: str, record: Record, submitted_at: datetime | None) -> str:
    if not record.has_history:
        return f"{id}@{spec_hash([record.uid, record.folder])[:12]}"
    return f"{id}@{submitted_at:%Y%m%dT%H%M%S}" if submitted_at else id


def _task_summary(tasks: Sequence[Record]) -> str:
    counts: Counter[State] = Counter()
    for task in tasks:
        counts[task.state] += task_count(task.task)
    words = ", ".join(f"{counts[state]} {state}" for state in State if counts[state])
    failed = sorted((t.id for t in tasks if t.state is State.FAILED), key=lambda i: (len(i), i))
    more = ", ..." if len(failed) > _NAMED_TASKS else ""
    names = f" (failed: {', '.join(failed[:_NAMED_TASKS])}{more})" if failed else ""
    return f"{counts.total()} task{'s' * (counts.total() != 1)}: {words}{names}"


def _progress(record: Record) -> str | None:
    if record.slurm_state == "COMPLETED" and record.state is State.FAILED:
        return "Slurm says COMPLETED, but a step failed"
    if record.state is not State.RUNNING:
        return None
    if record.slurm_state != "RUNNING":
        return record.slurm_state.lower().replace("_", " ")
    limit = seconds(record.time_limit)
    if not limit or not record.started_at:
        return None
    share = (datetime.now(UTC) - record.started_at).total_seconds() / limit
    return f"{min(max(share, 0), 1):.0%} of its time limit of {record.time_limit} used"


def _waiting_for(record: Record, places: Mapping[str, int]) -> str | None:
    if record.state is not State.PENDING:
        return None
    default = "the scheduler" if record.slurm_state == "PENDING" else record.slurm_state
    words = record.reason or default
    if record.reason.startswith("Dependency") and record.dependency:
        words += f" {record.dependency}"
    if record.number in places:
        words += f", number {places[record.number]} in the queue of {record.partition}"
    return f"{words} (requeued)" if record.restarts else words
