"""Defines the evidence that goes into a diagnosis, and the diagnosis that comes out."""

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
Redact = Callable[[str], str]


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
    """This says where a person could look the fact up, such as "pod train-7-x2k" or "sacct"."""
    text: str = ""
    """This line is quoted when the fact decides the diagnosis."""
    task: str | None = None
    """In a job array, this is the task that the fact is about."""


@dataclass(frozen=True)
class Part:
    """Records where some consecutive lines of an excerpt stood in the whole log."""

    offset: int
    line: int | None
    """This is the number of the part's first line."""
    lines: int
    numbers: tuple[int, ...] = ()
    """For an export, this gives the line of the file that each log line came from."""
    tallies: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...] = ()
    """These count the ranks that printed each error in the whole log, and hold none of its text."""


@dataclass(frozen=True)
class Log:
    """A named stream of text, opened only when it is read."""

    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    from_platform: bool = False
    """True for events and status messages, oldest first, rather than the job's own output."""
    node: str | None = None
    parts: tuple[Part, ...] = ()
    """These are set if the text is an excerpt that its sender made."""
    task: str | None = None
    """In a job array, this is the task that wrote the log."""

    @classmethod
    def of(
        cls, name: str, text: str | bytes, *, from_platform: bool = False, node: str | None = None
    ) -> Log:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        return cls(name, lambda: io.BytesIO(data), from_platform, node)


@dataclass(frozen=True)
class Evidence:
    logs: tuple[Log, ...] = ()
    """The most relevant log comes first."""
    facts: tuple[Fact, ...] = ()
    platform: str | None = None
    """This is one of PLATFORM_KINDS, or None if the platform is unknown."""
    state: State | None = None
    """This is the state that the platform reports, or None for a log with no job."""
    gaps: tuple[str, ...] = ()
    """Each gap is a sentence that says what could not be fetched, and why."""
    config: Mapping[str, Any] | None = None
    """This is the job's own config, if the platform returns it."""
    is_private: bool = False
    """True if the platform lets only the job's owner read at least one of these logs."""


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
    """Every string in a diagnosis is already redacted."""

    cause: Cause
    title: str
    explanation: str
    fix: tuple[str, ...] = ()
    rule: str | None = None
    retry: Retry | None = None
    fix_by: FixBy | None = None
    evidence: tuple[Quote, ...] = ()
    """The decisive line comes first."""
    other_findings: tuple[Finding, ...] = ()
    rank: int | None = None
    node: str | None = None
    action: str | None = None
    """This is the remedy that the rule suggests, such as `more_memory`."""
    gaps: tuple[str, ...] = ()
    """Each gap is a sentence that says what was unavailable or was not read."""
    ranking: tuple[str, ...] = ()
    """Each entry describes one candidate cause, and the best comes first."""
    is_private: bool = False
    """True if it was made from logs that the platform lets only the job's owner read."""


def shortened(text: str, width: int) -> str:
    """Cuts text to a width. Redact it first, since half a secret is no longer recognised."""
    return text if len(text) <= width else text[: width - 1] + "…"
