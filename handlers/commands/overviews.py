"""`jobs`, `queue`, `cluster` and `limits`: questions put to every platform at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from bot.db.columns import now
from bot.errors import Refusal
from bot.jobs.ask_platforms import Replies, ask_platforms
from bot.model import Job, Limit
from bot.platforms.protocol import HasLimits, HasNodes, Platform
from bot.slack import people
from bot.slack.messages import lists
from handlers.commands.choosing import job_rows, newest_first, own_jobs, unknown_accounts
from handlers.commands.parsing import intents
from handlers.commands.question import Question
from knowledge.model import State

T = TypeVar("T")


def jobs(question: Question, intent: intents.Jobs) -> None:
    platforms, states = _platforms(question, intent), list(intent.states)
    which = " or ".join(states) or "recent"
    if intent.only_mine:
        result, title = own_jobs(question, platforms, states or list(State)), f"Your {which} jobs"
    else:
        result = ask_platforms(platforms, lambda p: p.jobs(states or list(State)))
        title = f"{which.capitalize()} jobs"
    _list_jobs(question, title, newest_first(result.found), result)


def queue(question: Question, intent: intents.Queue) -> None:
    platforms = _platforms(question, intent)
    result = ask_platforms(platforms, lambda p: p.jobs([State.PENDING]))
    _list_jobs(question, "Waiting jobs, oldest first", newest_first(result.found)[::-1], result)


def cluster(question: Question, intent: intents.Cluster) -> None:
    platforms = _supporting(_platforms(question, intent), HasNodes, "nodes")
    result = ask_platforms(platforms, lambda p: p.nodes() if isinstance(p, HasNodes) else [])
    question.answer([lists.cluster(_redacted(question, result), _notes(question, result))])


def limits(question: Question, intent: intents.Limits) -> None:
    platforms = _supporting(_platforms(question, intent), HasLimits, "limits")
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


def _platforms(question: Question, intent: intents.AboutPlatforms) -> list[Platform]:
    question.require_member()
    platforms = question.context.jobs.platforms
    return [platforms[name] for name in intent.platforms or platforms]


def _supporting(platforms: Sequence[Platform], ability: type, what: str) -> list[Platform]:
    able = [platform for platform in platforms if isinstance(platform, ability)]
    if not able:
        names = ", ".join(platform.name for platform in platforms) or "any platform"
        raise Refusal(f"I cannot see the {what} of {names}.")
    return able


def _list_jobs(question: Question, title: str, found: list[Job], result: Replies[Job]) -> None:
    notes = _notes(question, result)
    in_channel = not question.is_private and question.channel_may_see(None)
    rows = job_rows(question, found[: lists.MAX_ROWS], in_channel)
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
