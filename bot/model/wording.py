"""Puts a job's state and a diagnosis into words, for both Slack and the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.model import Job, Remedy
from bot.model.missing_evidence import lacks_evidence
from knowledge.model import Cause, Diagnosis, Quote, State

CAUSES = {
    Cause.GPU_OOM: "GPU out of memory",
    Cause.HOST_OOM: "Out of memory",
    Cause.SHARED_MEMORY: "Shared memory is full",
    Cause.DISK_FULL: "Out of disk space",
    Cause.OS_LIMIT: "A system limit was reached",
    Cause.GPU_HARDWARE: "GPU hardware fault",
    Cause.GPU_UNAVAILABLE: "No usable GPU",
    Cause.VERSION_MISMATCH: "Versions do not match",
    Cause.MISSING_DEPENDENCY: "A dependency is missing",
    Cause.COLLECTIVE: "Ranks fell out of step",
    Cause.NETWORK: "Network fault",
    Cause.CREDENTIALS: "Credentials missing or refused",
    Cause.PERMISSION: "Permission denied",
    Cause.RATE_LIMITED: "Rate limited",
    Cause.IMAGE: "Container image unavailable",
    Cause.CONTAINER_RUNTIME: "The container cannot run",
    Cause.CAPACITY: "Too large for this cluster",
    Cause.QUEUED: "In the queue",
    Cause.QUOTA: "Over a quota",
    Cause.VOLUME: "Storage unavailable",
    Cause.TIME_LIMIT: "Time limit reached",
    Cause.PREEMPTED: "Preempted",
    Cause.NODE_FAILURE: "A node failed",
    Cause.CANCELLED: "Cancelled",
    Cause.BAD_DATA: "Bad data",
    Cause.NOT_FOUND: "Something it needs does not exist",
    Cause.CHECKPOINT: "Unusable checkpoint",
    Cause.NUMERICAL: "Training diverged",
    Cause.CONFIG: "Invalid settings",
    Cause.USER_CODE: "A bug in the job's code",
    Cause.PLATFORM: "Platform fault",
    Cause.UNKNOWN: "Cause unknown",
    Cause.NONE: "No sign of trouble",
}
WHILE_RUNNING = {
    "job-hung": "Possibly hung",
    "job-slowed": "Slower than it was",
    "job-short-of-time": "Will not finish in time",
}
REMEDIES = {
    Remedy.MORE_MEMORY: "with more memory",
    Remedy.MORE_TIME: "with more time",
    Remedy.MORE_SHM: "with a bigger /dev/shm",
    Remedy.SMALLER_BATCH: "with a smaller batch",
    Remedy.NEW_OUTPUT_VERSION: "with a new version",
    Remedy.AVOID_NODE: "on another node",
}
FALSE_SUCCESS = "was recorded as a success, but failed"
RETRY = {
    "helps": "A retry is likely to help",
    "after_fix": "A retry without a change will fail again",
    "no": "A retry will not help",
}
FIX_BY = {"user": "for the job's owner to fix", "admin": "for the cluster's admins to fix"}
STAGE = {
    None: "not started",
    State.PENDING: "waiting",
    State.RUNNING: "running",
    State.SUCCEEDED: "done",
    State.FAILED: "failed",
    State.CANCELLED: "cancelled",
}


def duration(span: timedelta) -> str:
    minutes, seconds = divmod(max(round(span.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if not (days or hours):
        return f"{minutes} min" if minutes else f"{max(seconds, 1)} s"
    large, small = (f"{days} d", f"{hours} h") if days else (f"{hours} h", f"{minutes} min")
    return large if small.startswith("0") else f"{large} {small}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def status(job: Job, now: datetime) -> str:
    """Returns a phrase such as "failed after 3 h 12 min on 16 GPUs"."""
    gpus = count(job.gpus, "GPU") if job.gpus else ""
    if job.state is State.PENDING:
        waited = duration(now - job.submitted_at) if job.submitted_at else None
        words = f"has waited {waited}" if waited else "is waiting"
        return f"{words} to start on {gpus}" if gpus else f"{words} to start"
    end = now if job.state is State.RUNNING else job.ended_at
    ran = duration(end - job.started_at) if end and job.started_at else None
    if job.state is State.RUNNING:
        words = f"has been running for {ran}" if ran else "is running"
    else:
        verb = "was cancelled" if job.state is State.CANCELLED else job.state.value
        words = f"{verb} after {ran}" if ran else verb
    return f"{words} on {gpus}" if gpus else words


def is_false_success(job: Job, diagnosis: Diagnosis) -> bool:
    """Returns whether the evidence shows a failure, though the platform recorded a success."""
    is_well = diagnosis.cause is Cause.NONE or lacks_evidence(diagnosis)
    return job.state is State.SUCCEEDED and not is_well


def outcome(job: Job, diagnosis: Diagnosis, now: datetime, shows_job_text: bool = True) -> str:
    """Returns the job's status as its diagnosis shows it, such as "failed at step 65 of 100"."""
    is_nan = diagnosis.cause is Cause.NUMERICAL  # a job runs on long after its loss is NaN
    at = f" at {diagnosis.stopped_at}" if diagnosis.stopped_at and shows_job_text else ""
    if is_false_success(job, diagnosis):
        return FALSE_SUCCESS if is_nan else FALSE_SUCCESS + at
    return f"failed{at}" if at and job.state is State.FAILED else status(job, now)


def outlook(state: State | None, diagnosis: Diagnosis) -> str | None:
    """Says whether the job can start or a retry helps, and who has to fix the problem."""
    if diagnosis.cause in (Cause.NONE, Cause.CANCELLED) or diagnosis.rule in WHILE_RUNNING:
        return None
    if state is State.RUNNING:  # there is nothing to retry yet
        return FIX_BY.get(diagnosis.fix_by or "", "").capitalize() or None
    if state is State.PENDING:
        first = _can_start(diagnosis)
    elif diagnosis.retry:
        first = RETRY[diagnosis.retry]
    else:
        first = "I cannot tell whether a retry will help"
    whose = FIX_BY.get(diagnosis.fix_by or "") if diagnosis.cause is not Cause.QUEUED else None
    return f"{first} · {whose}" if whose else first


def is_cluster_fault(diagnosis: Diagnosis) -> bool:
    """Waiting and preemption are not faults, because the cluster is working as it should."""
    return diagnosis.fix_by == "admin" and diagnosis.cause not in (Cause.QUEUED, Cause.PREEMPTED)


def was_cancelled_by_a_person(diagnosis: Diagnosis) -> bool:
    return diagnosis.cause is Cause.CANCELLED and diagnosis.rule != "slurm-cancelled-by-system"


def title(diagnosis: Diagnosis) -> str:
    """A title that begins with "A rank" gets the culprit as its subject."""
    if diagnosis.culprits and diagnosis.title.startswith("A rank "):
        deed, place = diagnosis.title.removeprefix("A rank"), diagnosis.node
        where = f" on {place}" if place and place == diagnosis.culprits[-1].node else ""
        if (count := len(diagnosis.culprits)) == 1:
            return f"Rank {diagnosis.culprits[0].rank}{where}{deed}"
        return f"{count:,} ranks{where}{deed.replace(' was ', ' were ')}"
    rank = "" if diagnosis.rank is None else f" on rank {diagnosis.rank}"
    # Where the owner's own mistake showed itself on every rank, the node is beside the point.
    names_node = diagnosis.node and (rank or diagnosis.fix_by != "user")
    return diagnosis.title + rank + (f" ({diagnosis.node})" if names_node else "")


def in_brief(diagnosis: Diagnosis) -> str:
    """Returns the cause for a headline, with the rank at fault if there is just one."""
    if len(diagnosis.culprits) != 1:
        return diagnosis.title
    [culprit] = diagnosis.culprits
    who = f"rank {culprit.rank}" + (f" on {culprit.node}" if culprit.node else "")
    fault = diagnosis.rank_fault if diagnosis.fix_by != "user" else None
    if fault and fault.pattern == "absent":
        return f"{who} stopped responding"
    if fault and fault.signal:
        return f"{who} was killed by {fault.signal}"
    if diagnosis.title.startswith("A rank "):
        return who + diagnosis.title.removeprefix("A rank")
    return f"{diagnosis.title} ({who})"


def plain_title(diagnosis: Diagnosis) -> str:
    """Returns a title that holds nothing of the job's own."""
    return WHILE_RUNNING.get(diagnosis.rule or "", CAUSES[diagnosis.cause])


def by_source(quotes: Sequence[Quote]) -> dict[str, list[Quote]]:
    """Groups quotes by source, with the most important source first and its lines in log order."""
    sources: dict[str, list[Quote]] = {quote.source: [] for quote in quotes}
    for quote in sorted(quotes, key=lambda quote: quote.line or 0):
        sources[quote.source].append(quote)
    return sources


def stages(job: Job) -> str:
    return " → ".join(f"{stage.name}: {STAGE[stage.state]}" for stage in job.stages)


def _can_start(diagnosis: Diagnosis) -> str:
    if diagnosis.cause is Cause.QUEUED:
        return "It will start by itself"
    if diagnosis.retry == "helps":
        return "It may still start by itself"
    if diagnosis.cause is Cause.UNKNOWN or diagnosis.retry is None:
        return "I cannot tell whether it will start"
    if diagnosis.cause is Cause.CAPACITY:
        return "It can never start as it is"
    return "It will not start until this is fixed"


def cut(text: str, length: float) -> str:
    return text if len(text) <= length else text[: max(int(length) - 1, 1)].rstrip() + "…"


def one_line(text: str, length: float) -> str:
    return cut(" ".join(text.split()), length)
