"""What every platform does, and one small protocol for each thing that only some can do.

A platform turns its vendor's shapes into a Job and Evidence. It holds no advice and knows no
Slack. Its calls block, have timeouts, and are made from several threads at once. They raise
PlatformDown or NotAllowed with a sentence that names the platform and what to check.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, runtime_checkable

from typing_extensions import TypeVar

from bot.config import PlatformSettings
from bot.errors import ByHand
from bot.model import (
    Fault,
    Fix,
    Job,
    LastOutput,
    Limit,
    Node,
    Plan,
    Progress,
    Remedy,
    Target,
    Usage,
)
from bot.platforms.unread import joined, or_unread
from knowledge.model import Evidence, State
from knowledge.nodes.model import NodeReport

S = TypeVar("S", bound=PlatformSettings, covariant=True, default=PlatformSettings)

LATE = timedelta(minutes=10)
"""`changes` looks back this much further, to allow for clock skew and ends recorded late."""


class Platform(ABC, Generic[S]):
    Settings: ClassVar[type[PlatformSettings]] = PlatformSettings

    def __init__(self, name: str, settings: S, host: Platform[Any] | None = None) -> None:
        """It contacts nothing, so that the bot can start while a platform is down."""
        self.name = name
        self.settings = settings
        self.host = host
        """This is the platform that `runs_on` names."""

    @abstractmethod
    def find(self, id: str) -> list[Job]:
        """Returns the jobs that `[namespace/]id` can mean, or none if there is no such job.

        The id is untrusted: never send the platform one that it could not have issued.
        `find(job.id)` returns only that job, in its current state.
        Raise NotFound only to explain what may have happened to a missing job.
        """

    @abstractmethod
    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        """Returns current and recent jobs in these states, limited to `accounts` if given."""

    @abstractmethod
    def evidence(self, job: Job) -> Evidence:
        """Returns facts and logs. A part that cannot be fetched becomes a gap, not an error.

        A log that cannot be fetched stays among the logs, and opening it raises OSError, or
        ConnectionError if another try may succeed.
        """

    def changes(self, since: datetime) -> list[Job]:
        """Returns every pending or running job, and at least those that ended after `since`.

        List in bulk, and query a single job only for what no list shows. Each job's `uid`,
        `attempt` and `state` must match `find(job.id)`. Return an array's tasks, not the array.
        """
        return self.jobs(list(State))

    def logs_at_risk(self, target: Target) -> Iterator[tuple[Job, Evidence]]:
        """Yields each job whose logs the plan overwrites or deletes, with all of those logs.

        Override this if the evidence holds only some logs, or only their ends. Whatever exceeds a
        limit must be returned as a `left_out` log, so that the action asks before destroying it.
        """
        for job in [*target.plan.ends, *([target.job] if target.plan.loses_log else [])]:
            yield job, or_unread("its logs", partial(self.evidence, job))

    def id_in_link(self, url: str) -> str | None:
        """Returns the job id in a link to this platform, if the link's last part is not the id."""
        return None

    def with_inner(self, evidence: Evidence, inner: Sequence[Job]) -> Evidence:
        """Adds the evidence of the jobs that this job runs as on the host platform."""
        if self.host is None:
            return evidence
        if not inner:
            gap = f"No job on {self.host.name} could be linked to this one."
            return replace(evidence, gaps=(*evidence.gaps, gap))
        for job in inner:
            more = or_unread(f"the log of {job.address}", partial(self.host.evidence, job))
            evidence = joined(evidence, replace(more, is_private=more.is_private or job.is_private))
        return evidence


@runtime_checkable
class Nested(Protocol):
    def outer_job(self, inner: Job) -> Job | None:
        """Returns the job of this platform that runs as `inner` on the host platform, if any."""


@dataclass(frozen=True)
class Ending:
    job: Job
    """The job is in its last state. A job that a person deleted counts as cancelled."""
    evidence: Evidence = field(default_factory=Evidence)


@runtime_checkable
class KeepsEndings(Protocol):
    def ending(self, job: Job) -> Ending | None:
        """Returns how a job that `find` no longer returns ended, or None if that is unclear."""


@runtime_checkable
class HasNodes(Protocol):
    def nodes(self) -> list[Node]: ...


@dataclass(frozen=True)
class NodeRecords:
    reports: tuple[NodeReport, ...] = ()
    gpus: Mapping[str, int] = field(default_factory=dict)
    """Each node has this many GPUs."""


@runtime_checkable
class HasNodeRecords(Protocol):
    def node_records(self, since: datetime, until: datetime) -> NodeRecords:
        """Returns at least what was recorded of any node in this period, in a few calls.

        Whatever the bot has no right to read is left out, and is not an error.
        """


@runtime_checkable
class HasGpuLabels(Protocol):
    def gpu_labels(self, job: Job) -> Mapping[str, int | None]:
        """Returns the job's `hpc_job` ids or `namespace/pod` names, each with its rank if known."""


@runtime_checkable
class HasLastOutput(Protocol):
    def last_output(self, job: Job) -> LastOutput | None:
        """Samples the end of the job's output, in a few calls however large the job is.

        Returns None if the output is unreadable or empty, or the job is suspended or has stopped.
        """


@runtime_checkable
class HasUsage(Protocol):
    def usage(self, job: Job) -> Usage | None:
        """Returns None unless the platform has measured all of the running job."""


@runtime_checkable
class HasStacks(Protocol):
    def stacks_command(self, job: Job) -> str | None:
        """Returns a shell command that prints the stacks of the job's processes, on every node.

        A person pastes it, so it must hold nothing that the job's owner could word freely.
        """


@runtime_checkable
class HasFaults(Protocol):
    def faults(self, since: datetime) -> list[Fault]:
        """Returns the faults that began or continued after `since`, apart from down nodes."""


@runtime_checkable
class HasLimits(Protocol):
    def limits(self, accounts: Collection[str]) -> list[Limit]:
        """Returns the limits that apply to these people's jobs, and how much is in use."""


# In the protocols below, a `plan_` method changes nothing. A method that acts is called at most
# once for a plan, and never repeats its write. It raises Refusal, Rejected, NotAllowed or NotFound
# only if nothing was changed, and PlatformDown if that is unknown. `key` is 20 lower-case letters
# and digits, the same in every call about one target.


@runtime_checkable
class Retrying(Protocol):
    def plan_retry(self, job: Job, key: str) -> Plan:
        """Raises ByHand if no retry would be faithful."""

    def retry(self, job: Job, plan: Plan, key: str) -> Job:
        """Fetches the spec again, and raises Refusal if it no longer has the plan's hash."""

    def find_retry(self, job: Job, plan: Plan, key: str) -> Job | None:
        """Returns the job or attempt that an interrupted `retry` started, if it started one.

        If the retry is half done, raises Refusal to say what is left to do.
        """


@runtime_checkable
class Fixing(Retrying, Protocol):
    def remedies(self, job: Job) -> Collection[Remedy]:
        """Returns the remedies to offer as buttons. It contacts nothing."""

    def plan_fix(self, job: Job, key: str, fix: Fix) -> Plan:
        """Plans a retry with this fix, for `retry` to carry out. Raises Refusal at a cap."""


@runtime_checkable
class RetriedByHand(Protocol):
    def how_to_retry(self, job: Job) -> ByHand:
        """Explains what to do on a platform where the bot can never retry faithfully."""


@runtime_checkable
class Cancelling(Protocol):
    def plan_cancel(self, job: Job) -> Plan: ...

    def cancel(self, job: Job, plan: Plan) -> None:
        """Cancels the job. `find` must eventually return it as cancelled, or not at all."""


@runtime_checkable
class Cleaning(Protocol):
    def stale(self, older_than: timedelta, only: Job | None = None) -> list[Target]:
        """Returns the jobs to clean up, judged by the platform's facts and never by log text.

        `only` narrows the search to one job. Never return a job that is running, is protected,
        or is only waiting for resources, quota or storage.
        """

    def clean(self, job: Job, plan: Plan) -> None:
        """Removes exactly the planned objects, by their unique ids."""

    def cleaned(self, job: Job, plan: Plan) -> Progress | None:
        """Returns what has been deleted and what remains, or None if the job is untouched."""


@runtime_checkable
class Restarting(Protocol):
    def plan_restart(self) -> Target:
        """This must work while the service is down. The plan's hash does not cover `ends`."""

    def restart(self, job: Job, plan: Plan, key: str) -> None: ...

    def restarted(self, job: Job, plan: Plan, key: str) -> Progress | None:
        """Reports whether the replacement is ready, or None if the old one is untouched."""
