"""`jobs`, `queue`, `cluster` and `limits`: questions put to every platform at once."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TypeVar

from bot.db.columns import now
from bot.errors import Refusal
from bot.jobs.ask_platforms import Replies, ask_platforms
from bot.model import Job, Limit
from bot.platforms.protocol import HasLimits, HasNodes, Platform
from bot.slack import people
from bot.slack.messages import lists
from handlers.commands.choosing import newest_first, own_jobs, unknown_accounts
from handlers.commands.question import Question
from knowledge.model import State

T = TypeVar("T")
STATES = {state.value: state for state in State} | {
    "waiting": State.PENDING,
    "queued": State.PENDING,
}


def jobs(question: Question) -> None:
    platforms, words = _filters(question, [*STATES, "mine", "all"])
    states = list(dict.fromkeys(STATES[word] for word in words if word in STATES))
    which = " or ".join(states) or "recent"
    if "mine" in words or not words:
        result, title = own_jobs(question, platforms, states or list(State)), f"Your {which} jobs"
    else:
        result = ask_platforms(platforms, lambda p: p.jobs(states or list(State)))
        title = f"{which.capitalize()} jobs"
    _list_jobs(question, title, newest_first(result.found), result)


def queue(question: Question) -> None:
    platforms, _ = _filters(question)
    result = ask_platforms(platforms, lambda p: p.jobs([State.PENDING]))
    _list_jobs(question, "Waiting jobs, oldest first", newest_first(result.found)[::-1], result)


def cluster(question: Question) -> None:
    platforms = _supporting(_filters(question)[0], HasNodes, "nodes")
    result = ask_platforms(platforms, lambda p: p.nodes() if isinstance(p, HasNodes) else [])
    question.answer([lists.cluster(_redacted(question, result), _notes(question, result))])


def limits(question: Question) -> None:
    platforms = _supporting(_filters(question)[0], HasLimits, "limits")
    config, person = question.context.config, question.person

    def ask(platform: Platform) -> list[Limit]:
        assert isinstance(platform, HasLimits)
        accounts = people.accounts_of(person, platform.name, config)
        found = platform.limits(accounts)
        if not (found or accounts):
            raise unknown_accounts(question)
        return found

    result = ask_platforms(platforms, ask)
    question.answer([lists.limits(_redacted(question, result), _notes(question, result))])


def _filters(question: Question, known: Collection[str] = ()) -> tuple[list[Platform], list[str]]:
    """Returns the platforms that the question names, or else all of them, and its other words."""
    question.require_member()
    platforms = {name.lower(): p for name, p in question.context.jobs.platforms.items()}
    words = [word.lower().lstrip("-") for word in question.words]
    for word in words:
        if word not in platforms and word not in known:
            choices = ", ".join(f"`{choice}`" for choice in [*known, *platforms])
            raise Refusal(f"I do not know `{word}` here. You can add: {choices}.")
    named = [platforms[word] for word in dict.fromkeys(words) if word in platforms]
    return named or list(platforms.values()), [word for word in words if word not in platforms]


def _supporting(platforms: Sequence[Platform], ability: type, what: str) -> list[Platform]:
    able = [platform for platform in platforms if isinstance(platform, ability)]
    if not able:
        names = ", ".join(platform.name for platform in platforms) or "any platform"
        raise Refusal(f"I cannot see the {what} of {names}.")
    return able


def _list_jobs(question: Question, title: str, found: list[Job], result: Replies[Job]) -> None:
    notes = _notes(question, result)
    in_channel = not question.is_private and question.channel_may_see(None)
    rows = [
        lists.JobRow(job, (in_channel and not job.is_private) or question.asker_may_see(job))
        for job in question.context.jobs.redacted(found[: lists.MAX_ROWS])
    ]
    with_text = [row.job for row in rows if row.shows_job_text]
    if len(found) > len(rows):
        notes.insert(0, f"And {len(found) - len(rows):,} more. Name a platform to narrow it down.")
    command = "status {} --private" if question.wants_privacy else "status {}"
    heading = f"{title}: {len(found):,}" if found else f"{title}: none"
    question.answer([lists.jobs(heading, rows, notes, now(), command)], [None, *with_text])


def _redacted(question: Question, result: Replies[T]) -> dict[str, list[T]]:
    return {name: question.context.jobs.redacted(items) for name, items in result.answers.items()}


def _notes(question: Question, result: Replies[T]) -> list[str]:
    problems = list(dict.fromkeys(result.problems.values()))
    if not result.answers:
        raise Refusal(" ".join(problems) or "I have no platforms to look on.")
    return question.context.jobs.redacted(problems)
