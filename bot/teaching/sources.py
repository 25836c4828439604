"""Loads the explanation that someone is correcting, and the lines of its job's log."""

from __future__ import annotations

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.context import Context
from bot.db.tables import Button, Failure, Message, Trouble
from bot.errors import Refusal
from bot.model import Job, with_privacy
from bot.model.events import Asker
from bot.slack import dialogs, people
from bot.slack.people import Person
from knowledge.diagnose.lessons import tidied
from knowledge.model import Diagnosis

MAX_LINES = 25
ROOM = dialogs.MAX_METADATA - 200
GONE = "That explanation is too old for me to use. Ask for the job's status again."
NOT_A_MEMBER = "Only full members of this workspace can correct or teach me."
NOT_YOURS = "This shows the job's own text, so it is only for the job's owner and the on-call."


@dataclass(frozen=True)
class Source:
    job: Job
    diagnosis: Diagnosis
    thread_id: int | None
    person: Person


def opened_by(context: Context, asker: Asker, button_id: str | None) -> Source:
    """Loads the explanation and checks access. Every step calls it, as a dialog can stay open."""
    with context.store.reading() as session:
        button = session.get(Button, button_id) if button_id else None
        if not (button and button.job and button.diagnosis):
            raise Refusal(GONE)
        thread_id = session.get_one(Message, button.message_id).thread_id
    is_open = context.config.logs_visible_to == "workspace" and not button.job.is_private
    person = context.workspace.person(asker) if is_open else context.identify(asker)
    if not people.may_see(person, button.job, context.config):
        raise Refusal(NOT_YOURS if person.is_member else NOT_A_MEMBER)
    return Source(button.job, context.jobs.redacted(button.diagnosis), thread_id, person)


def stored_failure(session: Session, job: Job) -> Failure | None:
    """Finds the failure that was explained. An attempt that hung and then failed has two."""
    is_ending = Failure.trouble == Trouble.FAILED
    query = select(Failure).where(
        Failure.platform == job.platform,
        Failure.uid == job.uid,
        Failure.attempt.in_([job.attempt, job.attempt + Failure.UNREPORTED]),
        is_ending if job.state.has_ended else ~is_ending,
    )
    return session.scalar(query.order_by(Failure.id.desc()).limit(1))


def lines_of(context: Context, source: Source) -> list[str]:
    """Returns the earlier lines that the explanation quoted, then the log's end, all redacted."""
    with context.store.reading() as session:
        failure = stored_failure(session, source.job)
        excerpt = context.jobs.redact(failure.excerpt) if failure else ""
    end = list(map(tidied, (excerpt or _fetched(context, source)).splitlines()))
    earlier = [line for line in _quoted(source) if not any(line[:200] in each for each in end)]
    return list(dict.fromkeys(filter(None, [*earlier, *end])))


def to_pick_from(lines: list[str], source: Source) -> list[str]:
    """Returns as many lines as a dialog can carry, preferring the quoted ones, then the last."""
    quoted = [line for line in lines if any(line[:200] in each for each in _quoted(source))]
    chosen: list[str] = []
    for line in dict.fromkeys([*quoted, *reversed(lines)]):
        if len(chosen) < MAX_LINES and len(dialogs.metadata([*chosen, line]).encode()) <= ROOM:
            chosen.append(line)
    return [line for line in lines if line in chosen]


def _quoted(source: Source) -> list[str]:
    opinion = source.diagnosis.second_opinion
    quotes = [quote for quote in source.diagnosis.evidence if quote.line]
    return [tidied(quote.text) for quote in (*quotes, *(opinion.evidence if opinion else ()))]


def _fetched(context: Context, source: Source) -> str:
    job = source.job
    if job.platform not in context.jobs.platforms:
        return ""
    for found in context.jobs.find(job.address, [job.platform]).found:
        if (found.uid, found.attempt) == (job.uid, job.attempt):
            evidence = context.jobs.evidence(found)
            # The log may have been made private since the job was explained.
            if people.may_see(source.person, with_privacy(found, evidence), context.config):
                return context.jobs.excerpt(evidence)
    return ""
