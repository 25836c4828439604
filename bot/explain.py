"""Builds a job's headline, explanation and buttons, whether a person asked or a webhook did."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from bot.config import Config
from bot.db import Store
from bot.db.columns import now
from bot.db.tables import Action, Item, Purpose
from bot.history.repeats import precedents
from bot.jobs import Jobs
from bot.model import Fix, Job, Remedy, with_privacy, wording
from bot.platforms.protocol import Cleaning, Fixing, Platform, Restarting, RetriedByHand, Retrying
from bot.slack import people
from bot.slack.blocks import Content, Offer, notice
from bot.slack.messages import explanations
from bot.slack.messages.seen_before import seen_before
from bot.slack.workspace import Workspace
from knowledge.model import Cause, Diagnosis, State

WITHHELD = "The details quote the job's own text, which I do not show in this channel."
PRIVATE = "This job's log is private, so I show the details only to its owner and the on-call."


@dataclass(frozen=True)
class Case:
    """A redacted job, with its diagnosis and the people to mention."""

    job: Job
    diagnosis: Diagnosis
    owners: list[str]

    def __post_init__(self) -> None:
        # Whatever is shown or stored of a case must know that its log is private.
        object.__setattr__(self, "job", with_privacy(self.job, self.diagnosis))


def case_of(
    config: Config, jobs: Jobs, workspace: Workspace, job: Job, diagnosis: Diagnosis
) -> Case:
    """Builds a case that mentions the job's owners only if something is wrong."""
    is_well = diagnosis.cause in (Cause.NONE, Cause.QUEUED)
    owners = [] if is_well else people.to_mention(job, config, workspace.user_by_email)
    return Case(jobs.redacted(job), diagnosis, owners)


def fix_for(jobs: Jobs, job: Job, diagnosis: Diagnosis) -> Fix | None:
    platform, advised = jobs.platforms.get(job.platform), diagnosis.action
    if advised and isinstance(platform, Fixing) and advised in platform.remedies(job):
        return Fix(Remedy(advised), diagnosis.node)
    return None


def opening(
    config: Config,
    jobs: Jobs,
    workspace: Workspace,
    session: Session,
    case: Case,
    shows_job_text: bool,
) -> list[Content]:
    """Returns the headline that starts a thread, and the explanation under it."""
    parent = explanations.headline(case.job, case.diagnosis, case.owners, now(), shows_job_text)
    return [parent, details(config, jobs, workspace, session, case, shows_job_text)]


def details(
    config: Config,
    jobs: Jobs,
    workspace: Workspace,
    session: Session,
    case: Case,
    shows_job_text: bool,
) -> Content:
    job, diagnosis = case.job, case.diagnosis
    reply = notice(PRIVATE if job.is_private else WITHHELD)
    if shows_job_text:
        reply = explanations.explanation(job, diagnosis)
    offers = [
        *_cleanup_or_restart_button(config, jobs, case),
        *_read_buttons(job, shows_job_text),
        *_retry_buttons(config, jobs, session, case),
    ]
    if shows_job_text and diagnosis.cause not in (Cause.NONE, Cause.QUEUED):
        earlier = precedents(session, job, diagnosis)
        history = seen_before(config, workspace, job, diagnosis, earlier)
        reply = replace(reply, blocks=[*reply.blocks, *history])
        offers.append(Offer("Not right?", Purpose.CORRECT, job.address, job, diagnosis))
    return replace(reply, offers=sorted(offers, key=lambda offer: offer.style != "primary"))


def without_actions(content: Content) -> Content:
    actions = (Purpose.RETRY, Purpose.FIX)
    return replace(content, offers=[each for each in content.offers if each.purpose not in actions])


def in_private(
    config: Config, store: Store, workspace: Workspace, case: Case, shows_job_text: bool
) -> list[Content]:
    """Returns the opening with no action buttons, which belong where others can see them."""
    parent = explanations.headline(case.job, case.diagnosis, case.owners, now(), shows_job_text)
    if not shows_job_text:
        return [parent]
    reply = explanations.explanation(case.job, case.diagnosis)
    with store.reading() as session:
        earlier = precedents(session, case.job, case.diagnosis)
    blocks = [*reply.blocks, *seen_before(config, workspace, case.job, case.diagnosis, earlier)]
    return [parent, replace(reply, blocks=blocks, offers=_read_buttons(case.job, shows_job_text))]


def _read_buttons(job: Job, shows_job_text: bool) -> list[Offer]:
    if not job.platform:
        return []
    if not shows_job_text:
        return [Offer("Show me privately", Purpose.RUN, f"status {job.address} --private")]
    if job.state is State.PENDING:
        return []
    return [Offer("Show log", Purpose.RUN, f"logs {job.address} --private")]


def _retry_buttons(config: Config, jobs: Jobs, session: Session, case: Case) -> list[Offer]:
    job, diagnosis, slot = case.job, case.diagnosis, Action.RETRY.slot(case.job)
    platform = jobs.platforms.get(job.platform)
    if job.is_part or not (job.state.has_ended and _is_on(config, platform, Action.RETRY)):
        return []
    offers = []
    if fix := fix_for(jobs, job, diagnosis):
        label = f"Retry {wording.REMEDIES[fix.remedy]}"
        offers.append(Offer(label, Purpose.FIX, slot, style="primary"))
    if job.state is not State.SUCCEEDED and isinstance(platform, Retrying):
        label = "Retry anyway" if diagnosis.retry in ("after_fix", "no") else "Retry"
        style = "primary" if diagnosis.retry == "helps" and not fix else None
        offers.append(Offer(label, Purpose.RETRY, slot, style=style))
    elif job.state is not State.SUCCEEDED and isinstance(platform, RetriedByHand):
        offers.append(Offer("How to retry", Purpose.RETRY, slot))
    is_taken = bool(session.scalar(select(exists().where(Item.slot == slot))))
    return [replace(offer, job=job, diagnosis=diagnosis, hidden=is_taken) for offer in offers]


def _cleanup_or_restart_button(config: Config, jobs: Jobs, case: Case) -> list[Offer]:
    name, advised = case.job.platform, case.diagnosis.action
    platform = jobs.platforms.get(name)
    for action, ability, label in (
        (Action.CLEANUP, Cleaning, "Clean up stale jobs"),
        (Action.RESTART, Restarting, f"Restart {name}"),
    ):
        if advised == action and _is_on(config, platform, action) and isinstance(platform, ability):
            return [Offer(label, Purpose.RUN, f"{action} {name}", style="primary")]
    return []


def _is_on(config: Config, platform: Platform | None, action: Action) -> bool:
    is_on = platform is not None and action not in platform.settings.disabled_actions
    return is_on and config.on_call is not None
