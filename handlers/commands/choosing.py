"""Finds the job that a command is about."""

from __future__ import annotations

from sqlalchemy import select

from bot.alerts import attempts
from bot.db.columns import now
from bot.db.tables import Failure, Thread, Trouble
from bot.errors import Refusal
from bot.jobs.ask_platforms import Replies, ask_platforms
from bot.jobs.watched import last_known
from bot.model import Job
from bot.platforms.protocol import Platform
from bot.slack import people
from bot.slack.messages import lists
from handlers.commands.parsing.intents import WhichJob
from handlers.commands.question import Question
from knowledge.model import State

Chosen = tuple[Job, list[str]]
"""A job, and notes on the platforms that did not answer."""


def choose_job(question: Question, which: WhichJob, command: str) -> Chosen | None:
    """If several jobs match, finishes the task with a button for each, and returns None.

    `command` is what each button runs, with {} for the job.
    """
    if question.person.is_external:
        raise Refusal(question.why_hidden())
    typed = which.id or (None if which.is_own else job_of_thread(question, command))
    if not typed and which.called == "this" and _is_in_a_thread(question):
        example = command.format("4711").strip()
        raise Refusal(
            f"I know of no job in this thread. Name one, as in `{example}`. For a log, choose "
            "Diagnose this in its message's menu."
        )
    result = question.context.jobs.search(typed) if typed else _latest(question, which)
    if len(result.found) == 1:
        notes = [f"I could not look on {name}. {why}" for name, why in result.problems.items()]
        return result.found[0], notes
    rows = job_rows(question, result.found, in_channel=False)
    suffix = " --private" if question.wants_privacy else ""
    question.reply_ephemeral(lists.choice(rows, command + suffix, now()))
    return None


def job_rows(question: Question, jobs: list[Job], in_channel: bool) -> list[lists.JobRow]:
    """A list reads no logs, so it knows only what the watcher has already stored."""
    successes = (job for job in jobs if job.state is State.SUCCEEDED)
    with question.context.store.reading() as session:
        false = {job.uid for job in successes if attempts.stored(session, job, Trouble.FAILED)}
        known = last_known(session, jobs)
    return [
        lists.JobRow(
            job,
            (in_channel and not job.is_private) or question.asker_may_see(job),
            is_false_success=job.state is State.SUCCEEDED and job.uid in false,
            known=known.get(job.address),
        )
        for job in question.context.jobs.redacted(jobs)
    ]


def job_of_thread(question: Question, command: str) -> str | None:
    """Returns the address of the thread's job. Raises Refusal if the thread has several."""
    addresses = _addresses_in_thread(question)
    if len(addresses) > 1:
        some = ", ".join(f"`{command.format(address).strip()}`" for address in addresses[:3])
        raise Refusal(f"This thread is about {len(addresses):,} jobs. Which one? Try {some}.")
    return next(iter(addresses), None)


def _is_in_a_thread(question: Question) -> bool:
    return bool(question.asker.thread_ts) and not question.asker.starts_thread


def _addresses_in_thread(question: Question) -> list[str]:
    if not _is_in_a_thread(question):
        return []
    here = select(Thread).filter_by(channel=question.asker.channel, ts=question.asker.thread_ts)
    with question.context.store.reading() as session:
        threads = session.scalars(here).all()
        is_here = Failure.thread_id.in_([thread.id for thread in threads])
        failures = select(Failure.address).where(is_here, Failure.is_latest).order_by(Failure.id)
        answered = [address for thread in threads for address in thread.addresses or ()]
        return list(dict.fromkeys([*session.scalars(failures), *answered]))


def own_jobs(question: Question, platforms: list[Platform], states: list[State]) -> Replies[Job]:
    config, person = question.context.config, question.person

    def has_namespace(platform: Platform) -> bool:
        return people.has_namespace(person, platform.name, config)

    def ask(platform: Platform) -> list[Job]:
        accounts = people.accounts_of(person, platform.name, config)
        jobs = platform.jobs(states, None if has_namespace(platform) else accounts)
        return [job for job in jobs if people.is_for(person, job, config)]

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


def _latest(question: Question, which: WhichJob) -> Replies[Job]:
    jobs = question.context.jobs
    result = own_jobs(question, list(jobs.platforms.values()), list(State))
    if not result.found:
        problems = " ".join(result.problems.values())
        raise Refusal(f"I found no recent job of yours. {problems or 'Try `status <id>`.'}")
    in_state = [job for job in result.found if job.state is which.state]
    here = _addresses_in_thread(question) if which.called == "mine" else []
    in_thread = [job for job in result.found if job.address in here]
    latest = jobs.search(newest_first(in_thread or in_state or result.found)[0].address)
    return Replies(latest.answers, result.problems)
