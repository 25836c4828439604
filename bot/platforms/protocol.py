"""What every platform does, and one small protocol for each thing that only some can do.

A platform turns its vendor's shapes into a Job and Evidence. It holds no advice and knows no
Slack. Its calls block, have timeouts, and are made from several threads at once. They raise
PlatformDown or NotAllowed with a sentence that names the platform and what to check.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, ClassVar, Generic, Protocol, runtime_checkable

from typing_extensions import TypeVar

from bot.config import PlatformSettings
from bot.errors import ByHand
from bot.model import Fault, Fix, Job, LastOutput, Limit, Node, Plan, Progress, Remedy, Target
from bot.platforms.unread import joined, or_unread
from knowledge.model import Evidence, State

S = TypeVar("S", bound=PlatformSettings, covariant=True, default=PlatformSettings)

LATE = timedelta(minutes=10)
"""`changes` looks back this much further, for clocks that differ and ends that are written late."""


class Platform(ABC, Generic[S]):
    Settings: ClassVar[type[PlatformSettings]] = PlatformSettings

    def __init__(self, name: str, settings: S, host: Platform[Any] | None = None) -> None:
        """Contacts nothing, so that the bot starts while a platform is down."""
        self.name = name
        self.settings = settings
        self.host = host
        """The platform that `runs_on` names."""

    @abstractmethod
    def find(self, id: str) -> list[Job]:
        """The jobs that `[namespace/]id` can mean; none if there is no such job.

        The id is untrusted. One that this platform could not have issued is never sent to it.
        `find(job.id)` gives that job alone, in its present state.
        Raises NotFound only to say what may have become of a missing job.
        """

    @abstractmethod
    def jobs(self, states: Collection[State], accounts: Collection[str] | None = None) -> list[Job]:
        """Current and recent jobs in these states, of these owners if any are given."""

    @abstractmethod
    def evidence(self, job: Job) -> Evidence:
        """Facts and logs. A part that cannot be fetched becomes a gap, not an error.

        A log that cannot be fetched stays among the logs, and opening it raises OSError. That is
        a ConnectionError if another try may get it.
        """

    def changes(self, since: datetime) -> list[Job]:
        """Every job that waits or runs, and at least those that ended since then.

        It lists in bulk, and asks after one job only for what no list tells. Each job's `uid`,
        `attempt` and `state` are what `find(job.id)` would give.
        An array's tasks come in place of the array.
        """
        return self.jobs(list(State))

    def logs_at_risk(self, target: Target) -> Iterator[tuple[Job, Evidence]]:
        """Each job whose logs the plan overwrites or deletes, with all of those logs.

        Override it where the evidence holds only some of them, or only their ends. Whatever lies
        beyond a bound must come as a log that is `left_out`, so that the action asks first.
        """
        for job in [*target.plan.ends, *([target.job] if target.plan.loses_log else [])]:
            yield job, or_unread("its logs", partial(self.evidence, job))

    def id_in_link(self, url: str) -> str | None:
        """The job that a page of this platform shows, where a link's last part would mislead."""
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
        """The job of this platform that runs as `inner` on the host platform, if any."""


@dataclass(frozen=True)
class Ending:
    job: Job
    """In its last state. One that a person deleted is cancelled."""
    evidence: Evidence = field(default_factory=Evidence)


@runtime_checkable
class KeepsEndings(Protocol):
    def ending(self, job: Job) -> Ending | None:
        """How a job that `find` no longer gives came to an end. None if that is in doubt."""


@runtime_checkable
class HasNodes(Protocol):
    def nodes(self) -> list[Node]: ...


@runtime_checkable
class HasLastOutput(Protocol):
    def last_output(self, job: Job) -> LastOutput | None:
        """Takes a few calls, however large the job. None if its output cannot be seen.

        Also None if it has printed nothing at all, is suspended, or no longer runs.
        """


@runtime_checkable
class HasFaults(Protocol):
    def faults(self, since: datetime) -> list[Fault]:
        """Those that began or went on since then. Nodes that are down come from `nodes`."""


@runtime_checkable
class HasLimits(Protocol):
    def limits(self, accounts: Collection[str]) -> list[Limit]:
        """The limits that bind these people's jobs, with what is in use."""


# In the abilities below, a `plan_` method changes nothing. A method that acts is called at most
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
        """The job or attempt that an interrupted `retry` started, if it did.

        Raises Refusal, with what is left to do, for one that is half done.
        """


@runtime_checkable
class Fixing(Retrying, Protocol):
    def remedies(self, job: Job) -> Collection[Remedy]:
        """Those that are worth a button. Contacts nothing."""

    def plan_fix(self, job: Job, key: str, fix: Fix) -> Plan:
        """A retry with this fix, for `retry` to carry out. Raises Refusal at a cap."""


@runtime_checkable
class RetriedByHand(Protocol):
    def how_to_retry(self, job: Job) -> ByHand:
        """For a platform on which the bot can never retry faithfully."""


@runtime_checkable
class Cancelling(Protocol):
    def plan_cancel(self, job: Job) -> Plan: ...

    def cancel(self, job: Job, plan: Plan) -> None:
        """Afterwards `find` comes to give the job as cancelled, or not at all."""


@runtime_checkable
class Cleaning(Protocol):
    def stale(self, older_than: timedelta, only: Job | None = None) -> list[Target]:
        """Judged by the platform's own facts, never by log text. `only` narrows the search.

        Never a job that runs, is protected, or merely waits for resources, quota or storage.
        """

    def clean(self, job: Job, plan: Plan) -> None:
        """Removes exactly the planned objects, by their unique ids."""

    def cleaned(self, job: Job, plan: Plan) -> Progress | None:
        """What is really gone and what remains; None if the job is untouched."""


@runtime_checkable
class Restarting(Protocol):
    def plan_restart(self) -> Target:
        """Works while the service itself is down. Its hash does not cover `ends`."""

    def restart(self, job: Job, plan: Plan, key: str) -> None: ...

    def restarted(self, job: Job, plan: Plan, key: str) -> Progress | None:
        """Complete once the replacement is ready; None if the old one is untouched."""
