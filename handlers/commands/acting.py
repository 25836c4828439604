"""The commands that ask for an action. None of them acts: each opens a request."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime

from sqlalchemy.orm import Session

from bot import explain
from bot.actions import decisions, requests, transitions
from bot.actions.kinds import Cancel, Cleanup, Restart
from bot.actions.requests import Proposal
from bot.db.columns import now
from bot.db.tables import Action, Thread
from bot.errors import Refusal
from bot.jobs.ask_platforms import ask_platforms, platform_errors
from bot.model import Job, Target, wording
from bot.platforms.protocol import Cleaning, Restarting
from bot.slack import outbox
from bot.slack.blocks import Content, Mention, line, notice
from bot.slack.messages import lists, previews
from bot.slack.people import Person
from handlers.commands.choosing import the_job
from handlers.commands.question import Question

NEEDS_A_CHANNEL = (
    "A request has to be where its approver can see it. Ask in a channel that I am in, "
    "without `--private`."
)
NEEDS_JOB_TEXT = "This names other people's jobs, which I do not do here. Ask in the alert channel."


def retry(question: Question) -> None:
    context, task = question.context, question.task
    with _attempt(question, Action.RETRY) as attempt:
        if job := _named_job(question, attempt):
            case = explain.case_of(
                context.config, context.jobs, context.workspace, job, context.jobs.diagnose(job)
            )
            proposal = requests.plan_retry(context, job, case.diagnosis, wants_fix=False)
            shows = question.channel_may_see(case.job)

            def place(session: Session) -> Thread:
                return question.post(
                    session,
                    explain.opening(
                        context.config, context.jobs, context.workspace, session, case, shows
                    ),
                    shows,
                )

            requests.ask(context, task, question.asker.user, Action.RETRY, [proposal], place)


def cancel(question: Question) -> None:
    with _attempt(question, Action.CANCEL) as attempt:
        if job := _named_job(question, attempt):
            with platform_errors(job.platform):
                target = Cancel(question.context, job.platform).plan(job)
            shows = question.channel_may_see(job)
            parent = previews.cancel_heading(question.context.jobs.redacted(job), now(), shows)
            _ask(question, Action.CANCEL, [target], [parent], shows)


def restart(question: Question) -> None:
    with _attempt(question, Action.RESTART):
        names = _platforms(question, Action.RESTART, Restarting)
        if len(names) > 1 or not question.words:
            raise Refusal(f"Name what to restart: {', '.join(f'`restart {n}`' for n in names)}.")
        _insist_on_open_channel(question)
        with platform_errors(names[0]):
            target = Restart(question.context, names[0]).plan()
        _ask(question, Action.RESTART, [target], [line(f"♻️ A request to restart {names[0]}")])


def cleanup(question: Question) -> None:
    context = question.context
    if question.is_private or context.config.on_call is None:
        _only_list_stale_jobs(question)
        return
    with _attempt(question, Action.CLEANUP):
        _insist_on_open_channel(question)
        targets, notes = _stale_jobs(question)
        with context.store.reading() as session:
            free = [t for t in targets if not requests.holder(session, Action.CLEANUP, t.job)]
        if len(free) < len(targets):
            notes.append(f"{len(targets) - len(free):,} more are already in another request.")
        most = context.config.actions.max_targets
        if len(free) > most:
            notes.append(f"These are the first {most} of {len(free):,}. Run it again for the rest.")
        if not free:
            question.tell(notice(" ".join(["I found nothing to clean up.", *notes])))
            return
        jobs = wording.count(len(free[:most]), "stale job")
        parent = notice(" ".join([f"🧹 A request to clean up {jobs}.", *notes]))
        _ask(question, Action.CLEANUP, free[:most], [parent])


def pause(question: Question) -> None:
    _switch(question, True, "⏸️ ", " paused all actions. Nothing starts until /jobdoctor resume.")


def resume(question: Question) -> None:
    _switch(question, False, "▶️ ", " allowed actions again.")


def _switch(question: Question, paused: bool, sign: str, words: str) -> None:
    content = line(sign, Mention(question.asker.user), words)
    say: Callable[[Session], object] = (
        (lambda session: outbox.tell(session, question.asker, content))
        if question.is_private
        else (lambda session: question.post(session, [content]))
    )
    decisions.set_paused(question.context, question.task, question.asker, paused, say)


@contextmanager
def _attempt(question: Question, action: Action) -> Iterator[transitions.Attempt]:
    with transitions.refusals_audited(
        question.context, question.task, question.asker, transitions.Attempt(action)
    ) as attempt:
        yield attempt


def _admit(question: Question) -> Person:
    person = requests.member(question.context, question.asker)
    if question.is_private:
        raise Refusal(NEEDS_A_CHANNEL)
    return person


def _named_job(question: Question, attempt: transitions.Attempt) -> Job | None:
    attempt.person = _admit(question)
    if not question.words:
        raise Refusal(f"Say which job: `/jobdoctor {attempt.action} <id>`.")
    chosen = the_job(question, " ".join(question.words), f"{attempt.action} {{}}")
    attempt.job = chosen[0] if chosen else None
    return attempt.job


def _insist_on_open_channel(question: Question) -> None:
    _admit(question)
    if not question.channel_may_see(None):
        raise Refusal(NEEDS_JOB_TEXT)


def _ask(
    question: Question,
    action: Action,
    targets: Sequence[Target],
    opening: Sequence[Content],
    shows_job_text: bool = True,
) -> None:
    requests.ask(
        question.context,
        question.task,
        question.asker.user,
        action,
        [Proposal(target) for target in targets],
        lambda session: question.post(session, opening, shows_job_text),
    )


def _platforms(question: Question, action: Action, ability: type) -> list[str]:
    able = [
        name
        for name, platform in question.context.jobs.platforms.items()
        if isinstance(platform, ability) and action not in platform.settings.disabled_actions
    ]
    if not able:
        raise Refusal(f"None of my platforms offers {action}, or it is switched off.")
    asked = [word.lower() for word in question.words]
    if unknown := [word for word in asked if word not in map(str.lower, able)]:
        raise Refusal(f"There is no {action} for `{unknown[0]}`, only for: {', '.join(able)}.")
    return [name for name in able if name.lower() in asked] or able


def _stale_jobs(question: Question) -> tuple[list[Target], list[str]]:
    """Those that hold something first, then the oldest; and notes on platforms that did not say."""
    context = question.context
    names = _platforms(question, Action.CLEANUP, Cleaning)
    platforms = [context.jobs.platforms[name] for name in names]
    result = ask_platforms(
        platforms, lambda p: Cleanup(context, p.name).stale(), patience="cleanup"
    )
    if not result.answers:
        raise Refusal(" ".join(result.problems.values()))
    latest = datetime.max.replace(tzinfo=UTC)
    targets = sorted(result.found, key=lambda t: (not t.plan.holds, t.job.submitted_at or latest))
    return targets, context.jobs.redacted(list(result.problems.values()))


def _only_list_stale_jobs(question: Question) -> None:
    question.insist_on_member()
    targets, notes = _stale_jobs(question)
    visible = [target for target in targets if question.asker_may_see(target.job)]
    is_read_only = question.context.config.on_call is None
    notes.append("I am read-only, so I cannot delete them." if is_read_only else NEEDS_A_CHANNEL)
    jobs = [None, *(target.job for target in visible)]
    question.answer([lists.stale(question.context.jobs.redacted(visible), notes)], jobs)
