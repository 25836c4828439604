"""Finds the job that a command is about."""

from __future__ import annotations

from collections.abc import Sequence

from bot.db.columns import now
from bot.errors import Refusal
from bot.jobs.ask_platforms import Replies, ask_platforms
from bot.model import Job
from bot.platforms.protocol import Platform
from bot.slack import people
from bot.slack.messages import lists
from handlers.commands.question import Question
from knowledge.model import State

Chosen = tuple[Job, list[str]]
"""A job, and notes on the platforms that did not answer."""


def choose_job(question: Question, words: Sequence[str], command: str) -> Chosen | None:
    """If several jobs match, finishes the task with a button for each, and returns None.

    `command` is what each button runs, with {} for the job.
    """
    if question.person.is_external:
        raise Refusal(question.why_hidden())
    typed = " ".join(words)
    result = question.context.jobs.search(typed) if typed else _latest(question)
    if len(result.found) == 1:
        notes = [f"I could not look on {name}. {why}" for name, why in result.problems.items()]
        return result.found[0], notes
    jobs = question.context.jobs.redacted(result.found)
    rows = [lists.JobRow(job, question.asker_may_see(job)) for job in jobs]
    suffix = " --private" if question.wants_privacy else ""
    question.reply_ephemeral(lists.choice(rows, command + suffix, now()))
    return None


def own_jobs(question: Question, platforms: list[Platform], states: list[State]) -> Replies[Job]:
    config, person = question.context.config, question.person

    def is_mine(job: Job) -> bool:
        if job.owner is None:
            return person.id in people.namespace_owners(job, config)
        return job.owner.account in people.accounts_of(person, job.platform, config)

    def has_namespace(platform: Platform) -> bool:
        return any(person.id in users for users in platform.settings.owners.values())

    def ask(platform: Platform) -> list[Job]:
        accounts = people.accounts_of(person, platform.name, config)
        jobs = platform.jobs(states, None if has_namespace(platform) else accounts)
        return list(filter(is_mine, jobs))

    known = [p for p in platforms if has_namespace(p) or people.accounts_of(person, p.name, config)]
    if not known:
        raise unknown_accounts(question)
    return ask_platforms(known, ask)


def unknown_accounts(question: Question) -> Refusal:
    return Refusal(
        "I do not know which accounts are yours. Ask whoever runs me to add "
        f"`{question.asker.user}: [your-account]` under `people`. Meanwhile, "
        "`status <id>` and `jobs failed` work."
    )


def newest_first(jobs: list[Job]) -> list[Job]:
    return sorted(jobs, key=lambda job: -job.submitted_at.timestamp() if job.submitted_at else 0)


def _latest(question: Question) -> Replies[Job]:
    jobs = question.context.jobs
    result = own_jobs(question, list(jobs.platforms.values()), list(State))
    if not result.found:
        problems = " ".join(result.problems.values())
        raise Refusal(f"I found no recent job of yours. {problems or 'Try `status <id>`.'}")
    latest = jobs.search(newest_first(result.found)[0].address)
    return Replies(latest.answers, result.problems)
