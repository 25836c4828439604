"""Defines jobs, nodes and plans in terms that all platforms share."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import ClassVar

from knowledge.model import Diagnosis, Evidence, State

PROTECT = "jobdoctor/protect"


@dataclass(frozen=True)
class Owner:
    account: str
    verified: bool
    """This is true if the platform recorded the submitter. Anyone could have written a label."""


@dataclass(frozen=True)
class Stage:
    name: str
    state: State | None
    """This is None until the job reaches the stage."""


@dataclass(frozen=True)
class Job:
    platform: str
    """This is the platform's name in the config."""
    id: str
    """A person types this to get exactly this job. It includes the namespace, if there is one."""
    uid: str
    """Unlike a name or an id, this is never reused for another job."""
    name: str
    state: State
    attempt: str = "1"
    """This changes whenever the platform runs the same job again.

    Determined does not number its runs, so there it is "live" until the run ends.
    """
    owner: Owner | None = None
    namespace: str | None = None
    """The job belongs to this namespace, project or account."""
    labels: Mapping[str, str] = field(default_factory=dict)
    submitted_at: datetime | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None
    gpus: int | None = None
    nodes: tuple[str, ...] = ()
    stages: tuple[Stage, ...] = ()
    progress: str | None = None
    """This puts the platform's counters into a few words, such as "step 120, 40% done"."""
    waiting_for: str | None = None
    """This says why the job is pending, in a few of the platform's words."""
    url: str | None = None
    family: str | None = None
    """This is the id of the array, sweep or experiment that the job is a part of."""
    is_interactive: bool = False
    """The job is a shell, notebook or TensorBoard, so silence and a time limit are normal."""
    setbacks: int = 0
    """This counts the failed pods and container restarts so far, whose evidence may not last.

    If the job succeeded, it counts only steps and containers that were killed for memory unnoticed.
    """
    restarts: int = 0
    """The platform has requeued the job, or started its pods again, this many times."""
    is_private: bool = False
    """The platform hides this job from other users, as Slurm does with `PrivateData=jobs`."""
    is_part: bool = False
    """A controller runs it as a part of something else, so it is not retried or cancelled alone."""

    @property
    def gpu_hours(self) -> float:
        if not (self.gpus and self.started_at and self.ended_at):
            return 0
        return self.gpus * max((self.ended_at - self.started_at).total_seconds(), 0) / 3600

    @property
    def address(self) -> str:
        return f"{self.platform}/{self.id}"

    @property
    def is_protected(self) -> bool:
        """Returns whether a label says that the job must never be cleaned up."""
        return self.labels.get(PROTECT, "false").lower() != "false"


@dataclass(frozen=True)
class LastOutput:
    """Says when and what a running job last printed. It is cheap to fetch."""

    LINES: ClassVar[int] = 100
    """A platform reads this many of the last lines, if they have timestamps."""
    BYTES: ClassVar[int] = 16 * 1024
    """Each tail is at most this long."""

    mark: str
    """This changes whenever the job prints. It holds no job text."""
    times: tuple[datetime, ...] = ()
    """The job last printed at these times, oldest first, if the platform recorded them."""
    tails: tuple[bytes, ...] = field(default=(), repr=False)
    """These are the ends of a few of its logs. They are not redacted, so never store them."""
    size: int | None = None
    """This is the length of those logs together, if the platform knows it."""
    deadline: datetime | None = None
    """The job reaches its time limit at this time."""
    step: int | None = None
    """A platform that counts the job's steps itself gives this in place of tails."""

    @classmethod
    def end_of(cls, text: bytes) -> bytes:
        """Returns a tail that begins with a whole line, or a whole drawing of a bar."""
        if len(text) < cls.BYTES:
            return text
        return re.split(rb"[\r\n]", text[-cls.BYTES :], maxsplit=1)[-1]


@dataclass(frozen=True)
class Usage:
    """Says how much work a running job has done, as its platform measures it."""

    cpu_seconds: float


@dataclass(frozen=True)
class Fault:
    """Describes something that is wrong with the platform itself, and belongs to no job."""

    key: str
    """This stays the same for as long as the fault lasts."""
    topic: str
    """This is in the bot's own words, such as "A model download failed"."""
    evidence: Evidence
    at: datetime | None = None


@dataclass(frozen=True)
class Node:
    name: str
    gpus: int = 0
    free_gpus: int | None = None
    problem: str | None = None
    """This is set if the node takes no jobs, for example to "drained: ECC errors"."""


@dataclass(frozen=True)
class Limit:
    scope: str
    """This says whose limit it is, such as "QOS normal" or "namespace training"."""
    resource: str
    limit: str
    used: str | None = None


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str


class Remedy(StrEnum):
    """Lists what a retry can change. A rule's `action` names one of these."""

    MORE_MEMORY = "more_memory"
    MORE_TIME = "more_time"
    MORE_SHM = "more_shm"
    SMALLER_BATCH = "smaller_batch"
    NEW_OUTPUT_VERSION = "new_output_version"
    AVOID_NODE = "avoid_node"


@dataclass(frozen=True)
class Fix:
    remedy: Remedy
    node: str | None = None
    """The diagnosis blames this node. The name may come from log text, so check it."""
    hours_needed: float | None = None
    """The job needed this much longer than its time limit."""


@dataclass(frozen=True)
class UnsavedLog:
    job: str
    """This is the job's address."""
    name: str | None
    """This is None if the platform did not get as far as naming the log."""
    why: str

    def __str__(self) -> str:
        return f"{self.name}: {self.why}" if self.name else self.why


@dataclass(frozen=True)
class Hold:
    """Records that the bot stopped an approved action, because it could not save these logs."""

    request: str
    """This is the id of the request that first asked for the action."""
    logs: tuple[UnsavedLog, ...]
    is_overruled: bool = False
    """An approver chose to go on without these logs."""


@dataclass(frozen=True)
class Plan:
    """Describes an action to its approver. It never has the job's spec, which can hold secrets."""

    spec_hash: str
    runs_as: str | None = None
    """This completes "The retry runs as ...", for example with "service account trainer"."""
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()
    """These sentences say what happens and what cannot be carried over. They quote no job text."""
    fix: Fix | None = None
    resumes: bool | None = None
    """This says whether a retry resumes from a checkpoint, and is None if that is unknown."""
    deadline: datetime | None = None
    """The platform forgets the job at this time, after which only `command` can retry it."""
    command: str | None = None
    loses_log: bool = False
    """The job's log is overwritten or deleted, so the bot saves it first."""
    family: str | None = None
    """This names the array or experiment, if both it and its parts can be retried in place."""
    reruns: tuple[str, ...] = ()
    """These are the ids of the family's parts that run again."""
    ends: tuple[Job, ...] = ()
    """A restart ends these running jobs."""
    knows_ends: bool = True
    """This is false if the service could not be asked for its running jobs."""
    reason: str | None = None
    """This says why a job is stale, such as "failed 9 d ago", or what ails a running job."""
    holds: tuple[str, ...] = ()
    """A stale job holds these resources, such as "PVC train-7 (100Gi)" or "2 pods with 16 GPUs"."""
    warning: str | None = None
    """With a warning, a stale job starts unticked, and even an owner must approve a retry."""
    handles: Mapping[str, str] = field(default_factory=dict)
    """The platform needs these names and ids again, to act and to verify. They are never shown."""
    hold: Hold | None = None
    """The bot sets this, never a platform."""


@dataclass(frozen=True)
class Target:
    """For a restart, `job` stands for the head pod or the deployment."""

    job: Job
    plan: Plan


@dataclass(frozen=True)
class Progress:
    """Says how far a platform has got with an action that was sent to it."""

    is_complete: bool
    words: str
    """This sentence says what really happened, such as "Freed PVC train-7 (100Gi)."."""


def spec_hash(spec: object) -> str:
    return hashlib.sha256(json.dumps(spec, sort_keys=True).encode()).hexdigest()


def with_privacy(job: Job, source: Evidence | Diagnosis) -> Job:
    """A job with a private log is private as a whole."""
    return replace(job, is_private=True) if source.is_private else job
