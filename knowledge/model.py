"""What goes into a diagnosis, and what comes out of it."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import StrEnum
from typing import IO, Any, Literal

PLATFORM_KINDS = ("kubernetes", "slurm", "pbs", "ray", "pharia", "nemo", "determined", "cerebras")

Retry = Literal["helps", "after_fix", "no"]
FixBy = Literal["user", "admin"]


class Cause(StrEnum):
    GPU_OOM = "gpu_oom"
    HOST_OOM = "host_oom"
    SHARED_MEMORY = "shared_memory"
    DISK_FULL = "disk_full"
    OS_LIMIT = "os_limit"
    GPU_HARDWARE = "gpu_hardware"
    GPU_UNAVAILABLE = "gpu_unavailable"
    VERSION_MISMATCH = "version_mismatch"
    MISSING_DEPENDENCY = "missing_dependency"
    COLLECTIVE = "collective"
    NETWORK = "network"
    CREDENTIALS = "credentials"
    PERMISSION = "permission"
    RATE_LIMITED = "rate_limited"
    IMAGE = "image"
    CONTAINER_RUNTIME = "container_runtime"
    CAPACITY = "capacity"
    QUEUED = "queued"
    QUOTA = "quota"
    VOLUME = "volume"
    TIME_LIMIT = "time_limit"
    PREEMPTED = "preempted"
    NODE_FAILURE = "node_failure"
    CANCELLED = "cancelled"
    BAD_DATA = "bad_data"
    NOT_FOUND = "not_found"
    CHECKPOINT = "checkpoint"
    NUMERICAL = "numerical"
    CONFIG = "config"
    USER_CODE = "user_code"
    PLATFORM = "platform"
    UNKNOWN = "unknown"
    NONE = "none"


class State(StrEnum):
    PENDING = "pending"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def has_ended(self) -> bool:
        return self not in (State.PENDING, State.RUNNING)


@dataclass(frozen=True)
class Fact:
    """Something that the platform itself recorded, which a job's own output cannot forge.

    A name may occur several times, such as one `reason` for each failed pod.
    """

    name: str
    value: str
    source: str = ""
    """Where a person could look it up: "pod train-7-x2k", "sacct"."""
    text: str = ""
    """The line to quote when this fact decides the diagnosis."""
    task: str | None = None
    """The task of an array that it is about."""


@dataclass(frozen=True)
class Part:
    """Where a run of an excerpt's lines stood in the whole log."""

    offset: int
    line: int | None
    """The number of its first line."""
    lines: int
    numbers: tuple[int, ...] = ()
    """In an export, the line of the file that each of its lines came from."""
    tallies: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...] = ()
    """The ranks that printed each error in the whole log. They hold none of its text."""


@dataclass(frozen=True)
class Log:
    """A named stream of text, opened only when it is read."""

    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    from_platform: bool = False
    """Events and status messages, oldest first, rather than the job's own output."""
    node: str | None = None
    parts: tuple[Part, ...] = ()
    """Set if the text is an excerpt that its sender made."""
    task: str | None = None
    """The task of an array that it belongs to."""

    @classmethod
    def of(
        cls, name: str, text: str | bytes, *, from_platform: bool = False, node: str | None = None
    ) -> Log:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        return cls(name, lambda: io.BytesIO(data), from_platform, node)


@dataclass(frozen=True)
class Evidence:
    logs: tuple[Log, ...] = ()
    """The most relevant first."""
    facts: tuple[Fact, ...] = ()
    platform: str | None = None
    """One of PLATFORM_KINDS, when it is known."""
    state: State | None = None
    """What the platform says of the job; None for a bare log."""
    gaps: tuple[str, ...] = ()
    """Sentences on what could not be fetched, and why."""
    config: Mapping[str, Any] | None = None
    """The job's own config, where the platform returns it."""
    is_private: bool = False
    """The platform lets only the job's owner read at least one of these logs."""


@dataclass(frozen=True)
class Quote:
    source: str
    line: int | None
    text: str


@dataclass(frozen=True)
class Finding:
    cause: Cause
    title: str
    explanation: str
    fix: tuple[str, ...] = ()
    rule: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    """Every string in it is already redacted."""

    cause: Cause
    title: str
    explanation: str
    fix: tuple[str, ...] = ()
    rule: str | None = None
    retry: Retry | None = None
    fix_by: FixBy | None = None
    evidence: tuple[Quote, ...] = ()
    """The decisive line first."""
    other_findings: tuple[Finding, ...] = ()
    rank: int | None = None
    node: str | None = None
    action: str | None = None
    """The remedy that the rule suggests, such as `more_memory`."""
    gaps: tuple[str, ...] = ()
    """What was unavailable, or was not read."""
    ranking: tuple[str, ...] = ()
    """How the candidates ranked, the best first, in words."""
    is_private: bool = False
    """It was made from logs that the platform lets only the job's owner read."""
