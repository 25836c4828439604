"""Decides where an alert goes, and who is mentioned in it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.config.settings import Alerts, Route
from bot.context import Context
from bot.db.columns import now
from bot.db.tables import Thread
from bot.errors import Refusal
from bot.explain import Case
from bot.model import Job, missing_evidence, wording
from bot.model.events import Asker
from bot.slack import on_call, people
from bot.slack.api import RateLimited
from bot.slack.people import Channel, Person
from knowledge.model import Cause, Diagnosis

# Lookups are cached, so that a burst of failures stays within Slack's limits on them.
CHANNEL_SECONDS = 10
PEOPLE_SECONDS = 60


@dataclass(frozen=True)
class Destination:
    place: str
    """This is the Slack id of a channel or a member."""
    shows_job_text: bool
    why: str
    fallback: str | None = None
    offers_actions: bool = True

    @property
    def is_direct(self) -> bool:
        return self.new_thread().is_direct

    def new_thread(self) -> Thread:
        return Thread(
            channel=self.place, fallback=self.fallback, shows_job_text=self.shows_job_text
        )


def case_of(context: Context, job: Job, diagnosis: Diagnosis) -> Case:
    try:
        owners = people.to_mention(job, context.config, context.workspace.user_by_email)
    except RateLimited:
        owners = []  # an alert on time is worth more than its mention
    return Case(context.jobs.redacted(job), diagnosis, owners)


def to_mention(context: Context, case: Case) -> list[str]:
    return (on_duty(context) if wording.is_cluster_fault(case.diagnosis) else []) or case.owners


def on_duty(context: Context) -> list[str]:
    def look_up() -> list[str]:
        return list(on_call.now(context.config, context.workspace).users)

    return context.workspace.cached("on-call", PEOPLE_SECONDS, look_up)


def destination(context: Context, alerts: Alerts, case: Case) -> Destination:
    if direct := _to_the_owner(context, alerts, case):
        return direct
    fitting = [fits(route, case.job, case.diagnosis.cause) for route in alerts.routes]
    return _to_a_channel(context, alerts, fitting, case.job)


def destination_for_platform(context: Context, alerts: Alerts, platform: str) -> Destination:
    """An alert that belongs to no job fits only a route that names nothing but platforms."""
    fitting = [
        platform in route.platform
        and not (route.namespace or route.owner or route.labels or route.cause)
        for route in alerts.routes
    ]
    return _to_a_channel(context, alerts, fitting, None)


def fits(route: Route, job: Job, cause: Cause) -> bool:
    choices = (
        (route.platform, job.platform),
        (route.namespace, job.namespace),
        (route.owner, job.owner and job.owner.account),
        (route.cause, cause),
    )
    has_labels = route.labels.items() <= job.labels.items()
    return has_labels and all(not wanted or value in wanted for wanted, value in choices)


def _to_a_channel(
    context: Context, alerts: Alerts, fitting: list[bool], job: Job | None
) -> Destination:
    default = _channel(context, alerts.channel)
    why = "No route fits it." if alerts.routes else "That is the alert channel."
    if True in fitting:
        number = fitting.index(True)
        channel = _channel(context, alerts.routes[number].channel)
        if channel.takes_posts:
            sees = people.may_see(channel, job, context.config)
            routed = Destination(channel.id, sees, f"Route {number + 1} is the first that fits.")
            return _with_fallback(context, routed, default, job)
        why = f"Route {number + 1} fits, but its channel is gone, or I am not in it."
    return Destination(default.id, people.may_see(default, job, context.config), why)


def _to_the_owner(context: Context, alerts: Alerts, case: Case) -> Destination | None:
    job, diagnosis = case.job, case.diagnosis
    gpu_hours = replace(job, ended_at=job.ended_at or now()).gpu_hours
    is_theirs = diagnosis.fix_by == "user" or diagnosis.rule == missing_evidence.VANISHED
    is_small = is_theirs and gpu_hours < alerts.expensive_gpu_hours
    # What the bot does by itself has to be seen by others.
    is_retried = diagnosis.cause in context.config.actions.auto_retry
    if not (alerts.direct_messages and is_small and len(case.owners) == 1) or is_retried:
        return None
    owner = _person(context, case.owners[0])
    if owner is None or not people.may_see(owner, job, context.config):
        return None
    why = f"It is the owner's to fix, and cost under {alerts.expensive_gpu_hours:g} GPU-hours."
    # A request that needs the on-call would be out of their sight.
    direct = Destination(
        owner.id, True, why, offers_actions=people.owns(owner, job, context.config)
    )
    return _with_fallback(context, direct, _channel(context, alerts.channel), job)


def _with_fallback(
    context: Context, first: Destination, default: Channel, job: Job | None
) -> Destination:
    is_safe = people.may_see(default, job, context.config) or not first.shows_job_text
    return replace(first, fallback=default.id) if is_safe and default.id != first.place else first


def _channel(context: Context, id: str) -> Channel:
    return context.workspace.cached(id, CHANNEL_SECONDS, lambda: context.workspace.channel(id))


def _person(context: Context, id: str) -> Person | None:
    def look_up() -> Person | None:
        try:
            return context.workspace.person(Asker(id, None, id))
        except Refusal:
            return None

    return context.workspace.cached(id, PEOPLE_SECONDS, look_up)
