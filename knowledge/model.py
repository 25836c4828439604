"""Defines the evidence that goes into a diagnosis, and the diagnosis that comes out."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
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


class Health(StrEnum):
    """Lists the values of the fact `health`, which says how a job fared while it was watched."""

    WELL = "well"
    QUIET = "quiet"
    """It has long been silent, and nothing tells whether it is stuck."""
    HUNG = "hung"
    NAN = "nan"
    SLOWED = "slowed"
    LATE = "late"
    """At its speed it cannot finish within its time limit."""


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
    rank: int | None = None
    """This is set if one rank wrote the whole log."""
    attempt: int = 0
    """If a launcher keeps each restart's logs apart, this counts them from 1."""
    began: float | None = None
    ended: float | None = None
    """These are the Unix times at which the log's process ran, if the platform knows them."""
    death: str | None = None
    """If the platform saw the rank die, these words follow its name: "was killed by SIGSEGV"."""
    is_tail: bool = False
    """True if this may be only the end of the log, so that its line numbers are unknown."""
    is_dump: bool = False
    """True if it was picked up as a flight recorder dump. Nothing shows or saves such a file."""
    may_be_anothers: bool = False
    """True for a dump that was found at a path which another job can write too."""
    stands_for: frozenset[int] = frozenset()
    """The engine sets this to the ranks whose logs are so like this one that it left them out."""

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
    began: float | None = None
    ended: float | None = None
    """These are the Unix times at which the job ran. A dump from outside them is another job's."""
    usual_warnings: frozenset[int] = frozenset()
    """These are the `warnings` in the summary of a good run of the same job."""

    @property
    def texts(self) -> list[Log]:
        """Returns the logs that a person could read."""
        return [log for log in self.logs if not log.is_dump]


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
class Progress:
    """How far a job got, as far as its log says."""

    step: int | None = None
    """This is the last training step that was printed."""
    total: int | None = None
    loss: float | None = None
    seconds_per_step: float | None = None
    checkpoint: str | None = None
    epoch: int | None = None
    """If this is set, `step` and `total` are as printed in this epoch, and may not be global."""
    epochs: int | None = None


@dataclass(frozen=True)
class Culprit:
    """A rank that is at fault, where the others only suffered from it."""

    rank: int
    node: str | None
    why: str


@dataclass(frozen=True)
class RankFault:
    """Says how the ranks fell apart, where the error that they printed does not."""

    pattern: str
    """This is a value of `collective_pattern`, such as "died" or "absent"."""
    signal: str | None = None
    place: str | None = None
    """A stack shows that the rank crashed at this place in the code."""


@dataclass(frozen=True)
class Summary:
    """Says how a run was set up. It is small and redacted, so it can outlast the run's logs."""

    versions: Mapping[str, str]
    settings: Mapping[str, str]
    resources: Mapping[str, str]
    """These are what the run was given: its image, commit, GPUs and limits."""
    seconds_per_step: float | None = None
    warnings: tuple[int, ...] = ()
    """Each is a checksum of a warning's words."""
    findings: tuple[str, ...] = ()
    """These are the ids of the rules that matched without being the cause."""
    commands: Mapping[str, str] = field(default_factory=dict)
    """For each script that the run started, the names that its command line set."""
    within_own_folders: Mapping[str, str] = field(default_factory=dict)
    """The settings that point into the run's own folder, with `#` for that folder."""


@dataclass(frozen=True)
class GoodRun:
    name: str
    summary: Summary


@dataclass(frozen=True)
class Difference:
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Digest:
    """Holds the redacted lines that a model may be sent, in a text of at most `size` characters."""

    lines: tuple[Quote, ...]
    size: int


@dataclass(frozen=True)
class Opinion:
    """A model's view of a failure. It is only ever shown, and decides nothing."""

    cause: Cause
    explanation: str
    fix: tuple[str, ...]
    evidence: tuple[Quote, ...]
    model: str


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
    progress: Progress | None = None
    how_far: str = ""
    """These sentences say how far the job got, and how much work a restart would repeat."""
    culprits: tuple[Culprit, ...] = ()
    rank_fault: RankFault | None = None
    stopped_at: str = ""
    """These are words such as "step 65 of 100", if the job's training ended early."""
    restarts: int = 0
    """The log shows that the job's training was started again this many times after a failure."""
    hours_needed: float | None = None
    """At its last pace, a job that ran out of time needed this much more."""
    library: str | None = None
    """The error was raised inside this installed package."""
    changes: tuple[Difference, ...] = ()
    """These differ from a good run. The one with most bearing on the cause comes first."""
    more_changes: int = 0
    what_changed: str = ""
    """These sentences name the good run, and say how this one differs."""
    digest: Digest | None = field(default=None, compare=False, metadata={"exclude": True})
    """This is set if a model may be asked. It is large, so a stored diagnosis leaves it out."""
    second_opinion: Opinion | None = None


def shortened(text: str, width: int) -> str:
    """Cuts text to a width. Redact it first, since half a secret is no longer recognised."""
    return text if len(text) <= width else text[: width - 1] + "…"
