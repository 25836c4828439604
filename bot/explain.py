"""Builds a job's headline, explanation and buttons, whether a person asked or a webhook did."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from bot.config import Config
from bot.db import Store
from bot.db.columns import new_id, now
from bot.db.tables import Action, Item, Purpose
from bot.history.repeats import precedents
from bot.jobs import Jobs, cancels
from bot.model import Fix, Job, Remedy, with_privacy, wording
from bot.model.culprits import node_worth_avoiding
from bot.model.missing_evidence import missing_log
from bot.platforms.protocol import (
    Cancelling,
    Cleaning,
    Fixing,
    Platform,
    Restarting,
    RetriedByHand,
    Retrying,
)
from bot.slack import claims, people
from bot.slack.blocks import Block, Content, Mention, Offer, notice, paragraph
from bot.slack.messages import explanations
from bot.slack.messages.seen_before import seen_before
from bot.slack.workspace import Workspace
from knowledge.diagnose.lessons import PREFIX as TAUGHT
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
    node = diagnosis.node
    if not advised and (node := node_worth_avoiding(job, diagnosis)):
        advised = Remedy.AVOID_NODE
    if advised and isinstance(platform, Fixing) and advised in platform.remedies(job):
        return Fix(Remedy(advised), node, diagnosis.hours_needed)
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
    parent = replace(parent, claim=claims.job_state(case.job))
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
        if diagnosis.rule and diagnosis.rule.startswith(TAUGHT):
            reply = replace(reply, claim=claims.in_use(diagnosis.rule))
    reply = replace(reply, blocks=[*reply.blocks, *_who_cancelled(session, job)])
    offers = [
        *_cleanup_or_restart_button(config, jobs, case),
        *read_buttons(job, shows_job_text),
        *_cancel_button(config, jobs, case),
        *_retry_buttons(config, jobs, session, case),
    ]
    if shows_job_text and diagnosis.cause not in (Cause.NONE, Cause.QUEUED):
        earlier = precedents(session, job, diagnosis)
        history = seen_before(config, workspace, job, diagnosis, earlier)
        reply = replace(reply, blocks=[*reply.blocks, *history])
        offers.append(Offer("Not right?", Purpose.CORRECT, job.address, job, diagnosis))
        offers += model_button(jobs, job, diagnosis)
    return replace(reply, offers=sorted(offers, key=lambda offer: offer.style != "primary"))


def model_button(jobs: Jobs, job: Job | None, diagnosis: Diagnosis) -> list[Offer]:
    """The button is hidden where the rules are unsure, which makes the bot ask by itself."""
    if not diagnosis.digest or (job and diagnosis.cause in (Cause.NONE, Cause.QUEUED)):
        return []
    is_automatic = jobs.knowledge.is_unsure(diagnosis) and not missing_log(diagnosis)
    offer = Offer("Ask the model", Purpose.CONSULT, new_id(), job, diagnosis, hidden=is_automatic)
    return [replace(offer, digest=diagnosis.digest)]


def without_actions(content: Content) -> Content:
    actions = (Purpose.RETRY, Purpose.FIX, Purpose.CANCEL)
    kept = [each for each in content.offers if each.purpose not in actions]
    return replace(content, offers=kept)


def in_private(
    config: Config, store: Store, workspace: Workspace, case: Case, shows_job_text: bool
) -> list[Content]:
    """Returns the opening with no action buttons, which belong where others can see them."""
    parent = explanations.headline(case.job, case.diagnosis, case.owners, now(), shows_job_text)
    parent = replace(parent, claim=claims.job_state(case.job))
    if not shows_job_text:
        return [parent]
    reply = explanations.explanation(case.job, case.diagnosis)
    with store.reading() as session:
        earlier = precedents(session, case.job, case.diagnosis)
        blocks = [*reply.blocks, *_who_cancelled(session, case.job)]
    blocks += seen_before(config, workspace, case.job, case.diagnosis, earlier)
    return [parent, replace(reply, blocks=blocks, offers=read_buttons(case.job, shows_job_text))]


def _who_cancelled(session: Session, job: Job) -> list[Block]:
    request = cancels.request_behind(session, job)
    if request is None or request.decided_by is None:
        return []
    asker, approver = Mention(request.asked_by), Mention(request.decided_by)
    if asker == approver:
        return [paragraph(asker, " asked for the cancel and approved it.")]
    return [paragraph(asker, " asked for the cancel, and ", approver, " approved it.")]


def read_buttons(job: Job, shows_job_text: bool) -> list[Offer]:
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
        if fix.remedy is Remedy.AVOID_NODE and job.nodes[1:] and fix.node in job.nodes:
            label = f"Retry without {wording.one_line(str(fix.node), 40)}"
        offers.append(Offer(label, Purpose.FIX, slot, style="primary"))
    has_failed = job.state is not State.SUCCEEDED or wording.is_false_success(job, diagnosis)
    if has_failed and isinstance(platform, Retrying):
        label = "Retry anyway" if diagnosis.retry in ("after_fix", "no") else "Retry"
        style = "primary" if diagnosis.retry == "helps" and not fix else None
        offers.append(Offer(label, Purpose.RETRY, slot, style=style))
    elif has_failed and isinstance(platform, RetriedByHand):
        offers.append(Offer("How to retry", Purpose.RETRY, slot))
    is_taken = bool(session.scalar(select(exists().where(Item.slot == slot))))
    return [replace(offer, job=job, diagnosis=diagnosis, hidden=is_taken) for offer in offers]


def _cancel_button(config: Config, jobs: Jobs, case: Case) -> list[Offer]:
    """A job that is only short of time is still doing useful work."""
    job, platform = case.job, jobs.platforms.get(case.job.platform)
    is_wasting = case.diagnosis.cause not in (Cause.NONE, Cause.QUEUED, Cause.TIME_LIMIT)
    can_cancel = _is_on(config, platform, Action.CANCEL) and isinstance(platform, Cancelling)
    if job.state is State.RUNNING and is_wasting and can_cancel and not job.is_part:
        return [Offer("Cancel", Purpose.CANCEL, job.address, job)]
    return []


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
