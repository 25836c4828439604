"""Each action has a class here, which plans it, checks it again, does it and verifies it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, ClassVar

from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Action, Item, ItemState
from bot.errors import ByHand, PlatformDown, PlatformError, Refusal
from bot.jobs import good_runs, watched
from bot.jobs.ask_platforms import platform_errors
from bot.model import Fix, Job, Plan, Progress, Target, wording
from bot.platforms.changes import changed_since_preview
from bot.platforms.protocol import Cancelling, Cleaning, Fixing, Restarting, RetriedByHand, Retrying
from knowledge.model import State

ADVANCING = "It is still making progress, and I see nothing wrong with it."


@dataclass(frozen=True)
class Started(Progress):
    job: Job


@dataclass(frozen=True)
class Ended(Progress):
    state: State


class Kind(ABC):
    ability: ClassVar[Any]
    patience: ClassVar[timedelta] = timedelta(minutes=3)
    """The platform gets this long to show the result."""

    def __init__(self, context: Context, platform: str) -> None:
        self.context = context
        self.platform: Any = context.jobs.platforms.get(platform)
        if not isinstance(self.platform, self.ability):
            raise Refusal(f"{type(self).__name__} is not something I can do on {platform}.")

    def check(self, item: Item) -> Target:
        """Returns the target as it is now. Raises Refusal if it differs from the preview."""
        return Target(self.unchanged(item.job), item.plan)

    @abstractmethod
    def do(self, job: Job, item: Item) -> Progress | None:
        """Calls the platform, and returns the result if it came at once."""

    @abstractmethod
    def progress(self, item: Item) -> Progress | None:
        """Returns how far the action has got, or None if the platform shows no sign of it."""

    def unchanged(self, shown: Job) -> Job:
        found: list[Job] = self.platform.find(shown.id)
        job = next((job for job in found if job.uid == shown.uid), None)
        if job is None:
            fate = "was replaced by another job of that name" if found else "no longer exists"
            raise Gone(f"`{shown.address}` {fate}.")
        if job.attempt != shown.attempt:
            raise Refusal(f"`{shown.address}` has run again since, and is now {job.state}.")
        if job.state is not shown.state:
            raise Refusal(f"`{shown.address}` was {shown.state}, and is now {job.state}.")
        return self.outermost(job)

    def outermost(self, job: Job) -> Job:
        """Unlike a status, an action cannot fall back on the inner job during an outage."""
        if outer := self.context.jobs.outer_job(job):
            raise Refusal(f"`{job.address}` is part of `{outer.address}`. Act on that instead.")
        return job


class Gone(Refusal):
    """The job no longer exists on its platform."""


class Retry(Kind):
    ability = Retrying | RetriedByHand

    def plan(self, shown: Job, key: str, fix: Fix | None) -> Target:
        job = self._still_known(shown, None)
        if not job.state.has_ended or (fix is None and self._went_well(job)):
            raise Refusal(f"`{job.address}` has not failed: its state is {job.state}.")
        if isinstance(self.platform, RetriedByHand):
            raise self.platform.how_to_retry(job)
        if fix is None:
            return Target(job, self.platform.plan_retry(job, key))
        if not isinstance(self.platform, Fixing):
            raise Refusal(f"I cannot change a job on {job.platform}.")
        return Target(job, self.platform.plan_fix(job, key, fix))

    def with_warning(self, target: Target) -> Target:
        """Warns if the owner seems to have submitted the job again by hand."""
        if (newer := self._newer_run(target.job)) is None:
            return target
        warning = (
            f"Its owner has since submitted `{newer.address}` under the same name, and that job "
            f"{wording.status(newer, now())}. This retry may overwrite its checkpoints and results."
        )
        return Target(target.job, replace(target.plan, warning=warning))

    def check(self, item: Item) -> Target:
        return Target(self._still_known(item.job, item.plan.command), item.plan)

    def do(self, job: Job, item: Item) -> Progress:
        return self._started(item, self.platform.retry(job, item.plan, item.id))

    def progress(self, item: Item) -> Progress | None:
        try:
            new = self.platform.find_retry(item.job, item.plan, item.id)
        except Refusal as half_done:
            return Progress(False, str(half_done))
        return self._started(item, new) if new else None

    def _newer_run(self, job: Job) -> Job | None:
        if not (job.owner and job.ended_at) or good_runs.has_default_name(job):
            return None
        states = (State.PENDING, State.RUNNING, State.SUCCEEDED)
        with suppress(PlatformError), platform_errors(job.platform):
            theirs: list[Job] = self.platform.jobs(states, [job.owner.account])
            for other in theirs:
                is_later = other.submitted_at and other.submitted_at > job.ended_at
                if is_later and (other.name, other.owner) == (job.name, job.owner):
                    return other
        return None

    def _went_well(self, job: Job) -> bool:
        if job.state is not State.SUCCEEDED:
            return False
        return not wording.is_false_success(job, self.context.jobs.diagnose(job))

    def _started(self, item: Item, new: Job) -> Started:
        how = "Queued again as" if new.uid == item.job.uid else "Retried as"
        return Started(True, f"{how} `{new.address}`.", self.context.jobs.linked(new))

    def _still_known(self, shown: Job, command: str | None) -> Job:
        try:
            return self.unchanged(shown)
        except Gone as gone:
            raise ByHand(f"{gone} Its owner has to submit it again.", command) from None


class Cancel(Kind):
    ability = Cancelling
    patience = timedelta(minutes=10)  # a graceful stop writes a checkpoint first

    def plan(self, job: Job) -> Target:
        if job.state.has_ended:
            raise Refusal(f"`{job.address}` has already ended: its state is {job.state}.")
        plan = self.platform.plan_cancel(self.outermost(job))
        with self.context.store.reading() as session:
            if watched.is_advancing(session, job):
                plan = replace(plan, notes=(ADVANCING, *plan.notes))
            known = watched.last_known(session, [job]).get(job.address)
        return Target(job, replace(plan, reason=known and known.trouble))

    def check(self, item: Item) -> Target:
        target = _same_plan(item, self.plan(self.unchanged(item.job)))
        if item.plan.reason and not target.plan.reason:
            raise Refusal(
                f"`{item.job.address}` seems to have recovered since this was requested. "
                "Ask again if you still want to cancel it."
            )
        return target

    def do(self, job: Job, item: Item) -> None:
        self.platform.cancel(job, item.plan)

    def progress(self, item: Item) -> Progress | None:
        found = [job for job in self.platform.find(item.job.id) if job.uid == item.job.uid]
        if not found or found[0].state is State.CANCELLED:
            return Ended(True, f"Cancelled `{item.job.address}`.", State.CANCELLED)
        if (state := found[0].state).has_ended:
            return Ended(True, f"`{item.job.address}` has ended, as {state}.", state)
        if item.state is ItemState.SENT:
            return Progress(False, f"It is still {state}.")
        return None


class Cleanup(Kind):
    ability = Cleaning
    platform: Cleaning

    def stale(self, only: Job | None = None) -> list[Target]:
        age = timedelta(hours=self.context.config.actions.stale_after_hours)
        return [each for each in self.platform.stale(age, only) if self._may_be_listed(each.job)]

    def _may_be_listed(self, job: Job) -> bool:
        if job.state is State.RUNNING or job.is_protected or not self.context.jobs.can_store(job):
            return False
        with suppress(PlatformError):
            return self.context.jobs.outer_job(job) is None
        return False

    def check(self, item: Item) -> Target:
        same = [target for target in self.stale(item.job) if target.job.uid == item.job.uid]
        if not same:
            self.unchanged(item.job)  # raises a more exact refusal, if there is one
            raise Refusal(f"`{item.job.address}` is no longer stale, or has been protected.")
        return _same_plan(item, same[0])

    def do(self, job: Job, item: Item) -> None:
        self.platform.clean(job, item.plan)

    def progress(self, item: Item) -> Progress | None:
        return self.platform.cleaned(item.job, item.plan)


class Restart(Kind):
    ability = Restarting
    platform: Restarting
    patience = timedelta(minutes=15)

    def plan(self) -> Target:
        return self.platform.plan_restart()

    def check(self, item: Item) -> Target:
        target = _same_plan(item, self.plan())
        if item.plan.knows_ends and not target.plan.knows_ends:
            raise PlatformDown(
                f"{item.job.platform} has stopped answering since the preview, so I cannot be sure "
                "of its jobs. Ask again to restart it without knowing them."
            )
        previewed = {job.uid for job in item.plan.ends}
        if newer := [job for job in target.plan.ends if job.uid not in previewed]:
            raise Refusal(f"It would now also end `{newer[0].address}`, which nobody approved.")
        return target

    def do(self, job: Job, item: Item) -> None:
        self.platform.restart(job, item.plan, item.id)

    def progress(self, item: Item) -> Progress | None:
        return self.platform.restarted(item.job, item.plan, item.id)


KINDS: dict[Action, type[Kind]] = {
    Action.RETRY: Retry,
    Action.CANCEL: Cancel,
    Action.CLEANUP: Cleanup,
    Action.RESTART: Restart,
}


def _same_plan(item: Item, target: Target) -> Target:
    if _what_was_approved(item.job, item.plan) != _what_was_approved(target.job, target.plan):
        raise changed_since_preview(item.job.address)
    return target


def _what_was_approved(job: Job, plan: Plan) -> tuple[object, ...]:
    return job.uid, job.attempt, job.state, plan.spec_hash, plan.warning is None
