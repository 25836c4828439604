"""The words that all platforms share."""

from __future__ import annotations

import hashlib
import json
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
    """True where the platform records the submitter; a label or metadata is only a claim."""


@dataclass(frozen=True)
class Stage:
    name: str
    state: State | None
    """None until the job reaches it."""


@dataclass(frozen=True)
class Job:
    platform: str
    """The platform's name in the config."""
    id: str
    """What a person types to get exactly this job, with its namespace if it has one."""
    uid: str
    """Never reused for another job, unlike names and ids."""
    name: str
    state: State
    attempt: str = "1"
    """Changes whenever the platform runs this same job again.

    Determined numbers no runs, so there it is "live" until the run ends.
    """
    owner: Owner | None = None
    namespace: str | None = None
    """The namespace, project or account that it belongs to."""
    labels: Mapping[str, str] = field(default_factory=dict)
    submitted_at: datetime | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None
    gpus: int | None = None
    nodes: tuple[str, ...] = ()
    stages: tuple[Stage, ...] = ()
    progress: str | None = None
    """A few words from the platform's counters: "step 120, 40% done"."""
    waiting_for: str | None = None
    """Why it is pending, in a few of the platform's words."""
    url: str | None = None
    family: str | None = None
    """The id of the array, sweep or experiment that it is one part of."""
    is_interactive: bool = False
    """A shell, notebook or TensorBoard, for which silence and a time limit are normal."""
    setbacks: int = 0
    """Failed pods and container restarts so far, whose evidence may not last.

    Of a success, only the steps and containers that were killed for memory unnoticed.
    """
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
        """Marked as never to be cleaned up."""
        return self.labels.get(PROTECT, "false").lower() != "false"


@dataclass(frozen=True)
class LastOutput:
    """A cheap look at the end of a running job's output."""

    LINES: ClassVar[int] = 100
    """How far back to look, where lines have times."""

    mark: str
    """Changes whenever the job prints. It holds no job text."""
    times: tuple[datetime, ...] = ()
    """When it last printed, oldest first, as far as the platform recorded that."""


@dataclass(frozen=True)
class Fault:
    """Something wrong with the platform itself, which belongs to no job."""

    key: str
    """The same for as long as this is the same fault."""
    topic: str
    """In our own words: "A model download failed"."""
    evidence: Evidence
    at: datetime | None = None


@dataclass(frozen=True)
class Node:
    name: str
    gpus: int = 0
    free_gpus: int | None = None
    problem: str | None = None
    """Set when it takes no jobs: "drained: ECC errors"."""


@dataclass(frozen=True)
class Limit:
    scope: str
    """Whose limit it is: "QOS normal", "namespace training"."""
    resource: str
    limit: str
    used: str | None = None


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str


class Remedy(StrEnum):
    """What a retry can change. A rule's `action` names one."""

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
    """The node that the diagnosis blames. It may come from log text, so check it."""


@dataclass(frozen=True)
class UnsavedLog:
    job: str
    """The job's address."""
    name: str | None
    """None if the platform did not get as far as naming it."""
    why: str

    def __str__(self) -> str:
        return f"{self.name}: {self.why}" if self.name else self.why


@dataclass(frozen=True)
class Hold:
    """Why the bot stopped an action that had been approved."""

    request: str
    """The id of the request that first asked for the action."""
    logs: tuple[UnsavedLog, ...]
    is_overruled: bool = False
    """An approver chose to go on without these logs."""


@dataclass(frozen=True)
class Plan:
    """What an approver sees. It never holds the job's spec, which can hold secrets."""

    spec_hash: str
    runs_as: str | None = None
    """Completes "The retry runs as ...": "service account trainer"."""
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences on what happens, and on what cannot be carried over. They quote no job text."""
    fix: Fix | None = None
    resumes: bool | None = None
    """Whether a retry goes on from a checkpoint; None if that is unknown."""
    deadline: datetime | None = None
    """When the platform forgets the job, after which only `command` can retry it."""
    command: str | None = None
    loses_log: bool = False
    """The job's log is overwritten or deleted, so the bot saves it first."""
    family: str | None = None
    """The array or experiment, where both it and its parts can be retried in place."""
    reruns: tuple[str, ...] = ()
    """The ids of the family's parts that run again."""
    ends: tuple[Job, ...] = ()
    """The running jobs that a restart ends."""
    knows_ends: bool = True
    """False if the service could not be asked for its jobs."""
    reason: str | None = None
    """Why a job is stale: "failed 9 d ago"."""
    holds: tuple[str, ...] = ()
    """What a stale job holds: "PVC train-7 (100Gi)", "2 pods with 16 GPUs"."""
    warning: str | None = None
    """A stale job that has one starts unticked."""
    handles: Mapping[str, str] = field(default_factory=dict)
    """Names and unique ids that the platform needs again, to act and to verify. Never shown."""
    hold: Hold | None = None
    """The bot sets this, never a platform."""


@dataclass(frozen=True)
class Target:
    """For a restart, `job` stands for the head pod or the deployment."""

    job: Job
    plan: Plan


@dataclass(frozen=True)
class Progress:
    """What a platform shows of an action that was sent to it."""

    is_complete: bool
    words: str
    """A sentence on what really happened: "Freed PVC train-7 (100Gi)."."""


def spec_hash(spec: object) -> str:
    return hashlib.sha256(json.dumps(spec, sort_keys=True).encode()).hexdigest()


def with_privacy(job: Job, source: Evidence | Diagnosis) -> Job:
    """A job with a private log is private as a whole."""
    return replace(job, is_private=True) if source.is_private else job
