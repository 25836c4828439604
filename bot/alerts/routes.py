"""Where an alert goes, and who is mentioned in it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot import on_call, people, unexplained, wording
from bot.config.alerts import Alerts, Route
from bot.errors import Refusal
from bot.events import Asker
from bot.model import Job
from bot.people import Channel, Person
from bot.slack.api import RateLimited
from bot.store.columns import now
from bot.store.tables import Thread
from bot.threads import Case
from bot.turn import Services
from knowledge.model import Cause, Diagnosis

# Lookups are remembered, so that a storm stays within Slack's limits on them.
CHANNEL_SECONDS = 10
PEOPLE_SECONDS = 60


@dataclass(frozen=True)
class Destination:
    place: str
    """A channel, or a member."""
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


def case_of(bot: Services, job: Job, diagnosis: Diagnosis) -> Case:
    try:
        owners = people.to_mention(job, bot.config, bot.workspace.user_by_email)
    except RateLimited:
        owners = []  # an alert on time is worth more than its mention
    return Case(bot.triage.redacted(job), diagnosis, owners)


def to_mention(bot: Services, case: Case) -> list[str]:
    return (on_duty(bot) if wording.is_the_clusters(case.diagnosis) else []) or case.owners


def on_duty(bot: Services) -> list[str]:
    def look_up() -> list[str]:
        return list(on_call.now(bot.config, bot.workspace).users)

    return bot.workspace.remembered("on-call", PEOPLE_SECONDS, look_up)


def destination(bot: Services, alerts: Alerts, case: Case) -> Destination:
    if direct := _to_the_owner(bot, alerts, case):
        return direct
    fitting = [fits(route, case.job, case.diagnosis.cause) for route in alerts.routes]
    return _to_a_channel(bot, alerts, fitting, case.job)


def destination_for_platform(bot: Services, alerts: Alerts, platform: str) -> Destination:
    """For what belongs to no job, and so fits only a route that asks for nothing else."""
    fitting = [
        platform in route.platform
        and not (route.namespace or route.owner or route.labels or route.cause)
        for route in alerts.routes
    ]
    return _to_a_channel(bot, alerts, fitting, None)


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
    bot: Services, alerts: Alerts, fitting: list[bool], job: Job | None
) -> Destination:
    default = _channel(bot, alerts.channel)
    why = "No route fits it." if alerts.routes else "That is the alert channel."
    if True in fitting:
        number = fitting.index(True)
        channel = _channel(bot, alerts.routes[number].channel)
        if channel.takes_posts:
            sees = people.may_see(channel, job, bot.config)
            routed = Destination(channel.id, sees, f"Route {number + 1} is the first that fits.")
            return _with_fallback(bot, routed, default, job)
        why = f"Route {number + 1} fits, but its channel is gone, or I am not in it."
    return Destination(default.id, people.may_see(default, job, bot.config), why)


def _to_the_owner(bot: Services, alerts: Alerts, case: Case) -> Destination | None:
    job, diagnosis = case.job, case.diagnosis
    gpu_hours = replace(job, ended_at=job.ended_at or now()).gpu_hours
    is_theirs = diagnosis.fix_by == "user" or diagnosis.rule == unexplained.VANISHED
    is_small = is_theirs and gpu_hours < alerts.expensive_gpu_hours
    # What the bot does by itself has to be seen by others.
    is_retried = diagnosis.cause in bot.config.actions.auto_retry
    if not (alerts.direct_messages and is_small and len(case.owners) == 1) or is_retried:
        return None
    owner = _person(bot, case.owners[0])
    if owner is None or not people.may_see(owner, job, bot.config):
        return None
    why = f"It is the owner's to fix, and cost under {alerts.expensive_gpu_hours:g} GPU-hours."
    # A request that needs the on-call would be out of their sight.
    direct = Destination(owner.id, True, why, offers_actions=people.owns(owner, job, bot.config))
    return _with_fallback(bot, direct, _channel(bot, alerts.channel), job)


def _with_fallback(
    bot: Services, first: Destination, default: Channel, job: Job | None
) -> Destination:
    is_safe = people.may_see(default, job, bot.config) or not first.shows_job_text
    return replace(first, fallback=default.id) if is_safe and default.id != first.place else first


def _channel(bot: Services, id: str) -> Channel:
    return bot.workspace.remembered(id, CHANNEL_SECONDS, lambda: bot.workspace.channel(id))


def _person(bot: Services, id: str) -> Person | None:
    def look_up() -> Person | None:
        try:
            return bot.workspace.person(Asker(id, None, id))
        except Refusal:
            return None

    return bot.workspace.remembered(id, PEOPLE_SECONDS, look_up)
