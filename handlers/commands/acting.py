"""The commands that ask for an action. None of them acts: each opens a request."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from sqlalchemy.orm import Session

from bot.actions import decisions, requests, transitions
from bot.actions.kinds import Cancel, Cleanup, Restart
from bot.actions.requests import Proposal
from bot.db.columns import now
from bot.db.tables import Action, Thread
from bot.errors import Refusal
from bot.jobs.ask_platforms import ask_platforms, platform_errors
from bot.model import Fix, Job, Target, wording
from bot.platforms.protocol import Cleaning, Fixing, Restarting
from bot.slack import claims, outbox
from bot.slack.blocks import Content, line, notice
from bot.slack.messages import lists, previews
from bot.slack.people import Person
from handlers.commands.choosing import choose_job, job_of_thread
from handlers.commands.parsing import intents
from handlers.commands.question import Question

NEEDS_A_CHANNEL = (
    "A request has to be where its approver can see it. Ask in a channel that I am in, "
    "without `--private`."
)
NOT_IN_DIRECT_MESSAGES = (
    "A request has to be where its approver can see it. "
    "Send the same command in a channel that I am in."
)
NEEDS_JOB_TEXT = "This names other people's jobs, which I do not do here. Ask in the alert channel."


def retry(question: Question, intent: intents.Retry) -> None:
    context, task = question.context, question.task
    change = wording.REMEDIES[intent.remedy] if intent.remedy else ""
    change = f"without {intent.node}" if intent.node else change
    with _attempt(question, Action.RETRY) as attempt:
        if job := _named_job(question, attempt, intent.job, f"retry {{}} {change}"):
            case = question.diagnose(job)
            fix = _fix(question, job, intent, case.diagnosis.node)
            proposal = requests.plan_retry(context, job, case.diagnosis, False, fix)
            shows_job_text = question.channel_may_see(case.job)
            post = partial(question.post_case, case=case, shows_job_text=shows_job_text)
            requests.ask(context, task, question.asker.user, Action.RETRY, [proposal], post)


def cancel(question: Question, intent: intents.Cancel) -> None:
    with _attempt(question, Action.CANCEL) as attempt:
        if job := _named_job(question, attempt, intent.job, "cancel {}"):
            with platform_errors(job.platform):
                target = Cancel(question.context, job.platform).plan(job)
            shows = question.channel_may_see(job)
            parent = previews.cancel_heading(question.context.jobs.redacted(job), now(), shows)
            _request(question, Action.CANCEL, [target], parent, shows)


def restart(question: Question, intent: intents.Restart) -> None:
    with _attempt(question, Action.RESTART):
        names = _platforms(question, intent, Action.RESTART, Restarting)
        if len(names) > 1 or not intent.platforms:
            raise Refusal(f"Name what to restart: {', '.join(f'`restart {n}`' for n in names)}.")
        _require_open_channel(question)
        with platform_errors(names[0]):
            target = Restart(question.context, names[0]).plan()
        _request(question, Action.RESTART, [target], line(f"♻️ A request to restart {names[0]}"))


def cleanup(question: Question, intent: intents.Cleanup) -> None:
    context = question.context
    if question.is_private or context.config.on_call is None:
        _only_list_stale_jobs(question, intent)
        return
    with _attempt(question, Action.CLEANUP):
        _require_open_channel(question)
        targets, notes = _stale_jobs(question, intent)
        with context.store.reading() as session:
            free = [t for t in targets if not requests.conflict(session, Action.CLEANUP, t.job)]
        if len(free) < len(targets):
            notes.append(f"{len(targets) - len(free):,} more are already in another request.")
        cap = context.config.actions.max_targets
        if len(free) > cap:
            notes.append(f"These are the first {cap} of {len(free):,}. Run it again for the rest.")
        if not free:
            question.reply_ephemeral(notice(" ".join(["I found nothing to clean up.", *notes])))
            return
        jobs = wording.count(len(free[:cap]), "stale job")
        parent = notice(" ".join([f"🧹 A request to clean up {jobs}.", *notes]))
        _request(question, Action.CLEANUP, free[:cap], parent)


def pause(question: Question, _: intents.Pause) -> None:
    _set_pause(question, True)


def resume(question: Question, _: intents.Resume) -> None:
    _set_pause(question, False)


def _set_pause(question: Question, paused: bool) -> None:
    """A pause affects everyone, so a channel is told even if it was asked for in private."""
    asker, alerts = question.asker, question.context.config.alerts
    is_in_a_channel = not question.is_direct and question.channel.takes_posts

    def announce(session: Session, content: Content) -> None:
        if is_in_a_channel:
            question.post(session, [content])
            return
        outbox.post_private(session, asker, content)
        if alerts:
            outbox.post(session, Thread(channel=alerts.channel, shows_job_text=False), content)

    decisions.set_paused(question.context, question.task, asker, paused, announce)


def _attempt(question: Question, action: Action) -> AbstractContextManager[transitions.Attempt]:
    attempt = transitions.Attempt(action)
    return transitions.refusals_audited(question.context, question.task, question.asker, attempt)


def _requester(question: Question) -> Person:
    person = requests.identify_requester(question.context, question.asker)
    if question.is_private:
        raise Refusal(NOT_IN_DIRECT_MESSAGES if question.is_direct else NEEDS_A_CHANNEL)
    return person


def _fix(question: Question, job: Job, intent: intents.Retry, node: str | None) -> Fix | None:
    if (remedy := intent.remedy) is None:
        return None
    platform = question.context.jobs.platforms[job.platform]
    with platform_errors(job.platform):
        offered = platform.remedies(job) if isinstance(platform, Fixing) else []
    if remedy not in offered:
        ways = ", ".join(["unchanged", *(wording.REMEDIES[each] for each in offered)])
        raise Refusal(
            f"I cannot retry `{job.address}` {wording.REMEDIES[remedy]}. I can retry it {ways}."
        )
    if intent.node and intent.node not in job.nodes:
        raise Refusal(f"`{job.address}` did not run on `{intent.node}`.")
    return Fix(remedy, intent.node or node)


def _named_job(
    question: Question, attempt: transitions.Attempt, which: intents.WhichJob, command: str
) -> Job | None:
    """An action never falls back on the asker's latest job."""
    attempt.person = _requester(question)
    if not (which.id or (not which.is_own and job_of_thread(question, command))):
        raise Refusal(f"Say which job: `/jobdoctor {attempt.action} <id>`. `jobs` lists yours.")
    chosen = choose_job(question, which, command)
    attempt.job = chosen[0] if chosen else None
    return attempt.job


def _require_open_channel(question: Question) -> None:
    _requester(question)
    if not question.channel_may_see(None):
        raise Refusal(NEEDS_JOB_TEXT)


def _request(
    question: Question,
    action: Action,
    targets: Sequence[Target],
    heading: Content,
    shows_job_text: bool = True,
) -> None:
    def place(session: Session) -> Thread:
        thread = question.post(session, [], shows_job_text, [target.job for target in targets])
        session.add(thread)
        session.flush()
        content = replace(heading, claim=claims.unfinished(thread.id))
        outbox.post(session, thread, content, asker=question.asker)
        return thread

    proposals = [Proposal(target) for target in targets]
    requests.ask(question.context, question.task, question.asker.user, action, proposals, place)


def _platforms(
    question: Question, intent: intents.AboutPlatforms, action: Action, ability: type
) -> list[str]:
    able = [
        name
        for name, platform in question.context.jobs.platforms.items()
        if isinstance(platform, ability) and action not in platform.settings.disabled_actions
    ]
    if not able:
        raise Refusal(f"None of my platforms offers {action}, or it is switched off.")
    if unknown := [name for name in intent.platforms if name not in able]:
        raise Refusal(f"There is no {action} for `{unknown[0]}`, only for: {', '.join(able)}.")
    return list(intent.platforms) or able


def _stale_jobs(question: Question, intent: intents.Cleanup) -> tuple[list[Target], list[str]]:
    """Returns the stale jobs, and notes on platforms that did not answer.

    Jobs that hold a resource come first, and then the oldest.
    """
    context = question.context
    names = _platforms(question, intent, Action.CLEANUP, Cleaning)
    platforms = [context.jobs.platforms[name] for name in names]
    result = ask_platforms(
        platforms, lambda p: Cleanup(context, p.name).stale(), patience="cleanup"
    )
    if not result.answers:
        raise Refusal(" ".join(result.problems.values()))
    latest = datetime.max.replace(tzinfo=UTC)
    targets = sorted(result.found, key=lambda t: (not t.plan.holds, t.job.submitted_at or latest))
    return targets, context.jobs.redacted(list(result.problems.values()))


def _only_list_stale_jobs(question: Question, intent: intents.Cleanup) -> None:
    question.require_member()
    targets, notes = _stale_jobs(question, intent)
    visible = [target for target in targets if question.asker_may_see(target.job)]
    if question.context.config.on_call is None:
        notes.append("I am read-only, so I cannot delete them.")
    elif visible:
        notes.append(NOT_IN_DIRECT_MESSAGES if question.is_direct else NEEDS_A_CHANNEL)
    jobs = [None, *(target.job for target in visible)]
    question.answer([lists.stale(question.context.jobs.redacted(visible), notes)], jobs)
